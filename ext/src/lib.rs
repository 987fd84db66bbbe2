//! The core as a PHP extension.

use ext_php_rs::{binary_slice::BinarySlice, prelude::*};

#[php_function]
pub fn devmcp_version() -> &'static str {
    devmcp::VERSION
}

#[php_function]
pub fn devmcp_invoke(function: &str, arguments: BinarySlice<u8>) -> String {
    devmcp::invoke(function, &arguments)
}

#[php_module]
pub fn module(module: ModuleBuilder) -> ModuleBuilder {
    module.name("devmcp").function(wrap_function!(devmcp_version)).function(wrap_function!(devmcp_invoke))
}
