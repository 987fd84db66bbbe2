use std::{env, fs, path::Path};

#[test]
fn the_header_is_what_cbindgen_writes() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let mut written = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root.join("src/c_abi.rs"))
        .generate()
        .unwrap()
        .write(&mut written);
    if env::var_os("DEV_MCP_UPDATE").is_some() {
        fs::write(root.join("php/devmcp.h"), &written).unwrap();
    }
    assert_eq!(fs::read_to_string(root.join("php/devmcp.h")).unwrap(), String::from_utf8(written).unwrap());
}
