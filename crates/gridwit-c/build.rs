//! Tells the linker how programs find and keep the shared library.

fn main() {
    let argument = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        // With `nodelete`, `dlclose` cannot unmap the handler of SIGBUS that mapped tables install.
        Ok("linux" | "android") => Some("-Wl,-soname,libgridwit.so,-z,nodelete"),
        // The default is the path at which it was built.
        Ok("macos") => Some("-Wl,-install_name,@rpath/libgridwit.dylib"),
        _ => None,
    };
    if let Some(argument) = argument {
        println!("cargo::rustc-link-arg-cdylib={argument}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
