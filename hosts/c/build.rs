//! Names the shared library, so that a program finds it by its search path and not where it was built.

fn main() {
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux") => println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libcamera_kit_c.so"),
        Ok("macos") => {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libcamera_kit_c.dylib")
        }
        _ => {}
    }
}
