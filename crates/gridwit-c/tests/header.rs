//! The header is the snapshot of the C interface. `UPDATE_EXPECT=1` rewrites it.

use std::path::Path;

#[test]
fn the_header_is_what_cbindgen_writes() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    expect_test::expect_file![root.join("include/gridwit.h")]
        .assert_eq(&String::from_utf8(header).unwrap());
}

#[test]
fn the_manual_declares_every_function_for_c_sharp() {
    let manual = include_str!("../../../docs/c.md");
    let (_, declarations) = manual.split_once("```csharp").unwrap();
    let functions = include_str!("../src/lib.rs").split("extern \"C\" fn ").skip(1);
    let names: Vec<_> = functions.map(|rest| rest.split_once('(').unwrap().0).collect();
    assert!(!names.is_empty());
    for name in names {
        assert!(declarations.contains(&format!(" {name}(")), "docs/c.md lacks {name}");
    }
}
