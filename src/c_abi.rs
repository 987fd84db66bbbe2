//! The binding for PHP's FFI. cbindgen writes `php/devmcp.h` from this file.

use std::ffi::{CStr, CString, c_char};

/// Returns the library's version. The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn devmcp_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Runs a function of the core on JSON arguments. Release the JSON reply with `devmcp_free`.
///
/// # Safety
/// Both arguments must be NUL-terminated strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn devmcp_invoke(function: *const c_char, arguments: *const c_char) -> *mut c_char {
    // SAFETY: the caller's promise.
    let (function, arguments) = unsafe { (CStr::from_ptr(function), CStr::from_ptr(arguments)) };
    let reply = crate::invoke(&function.to_string_lossy(), arguments.to_bytes());
    // JSON escapes NUL, so the default is never taken.
    CString::new(reply).unwrap_or_default().into_raw()
}

/// Releases a reply.
///
/// # Safety
/// `reply` must come from `devmcp_invoke`, and must not be used afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn devmcp_free(reply: *mut c_char) {
    // SAFETY: the caller's promise.
    drop(unsafe { CString::from_raw(reply) });
}
