//! Installs what the demo and the tests need from the system.

use anyhow::{Context, Result, bail};

use crate::shell::{command, output, run};

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Demo,
    Tests,
}

/// SDL, and OpenGL that works with no graphics card or display.
const DEMO_PACKAGES: [&str; 4] = ["libsdl2-dev", "libgl1", "libegl1", "libgl1-mesa-dri"];
/// A display, and key and mouse events for it.
const TEST_PACKAGES: [&str; 2] = ["xvfb", "xdotool"];

/// The command that installs SDL, for each package manager that isn't Debian's.
const INSTALL_SDL: [(&str, &str); 4] = [
    (
        "dnf",
        "sudo dnf install SDL2-devel mesa-dri-drivers mesa-libEGL",
    ),
    ("pacman", "sudo pacman -S sdl2 mesa"),
    ("zypper", "sudo zypper install SDL2-devel Mesa-dri"),
    ("apk", "sudo apk add sdl2-dev mesa-dri-gallium mesa-egl"),
];

/// Returns the arguments that cargo needs to build the demo on this system.
pub fn prepare(need: Need) -> Result<&'static [&'static str]> {
    if is_debian() {
        let mut packages = DEMO_PACKAGES.to_vec();
        if need == Need::Tests {
            packages.extend(TEST_PACKAGES);
        }
        install(&packages)?;
        return Ok(&[]);
    }
    if cfg!(target_os = "linux") {
        if output(&mut command("pkg-config --exists sdl2")).is_some() {
            return Ok(&[]);
        }
        if let Some((_, install)) = INSTALL_SDL.iter().find(|(manager, _)| exists(manager)) {
            bail!("the demo needs SDL2. Run this, and then try again:\n  {install}");
        }
    }
    bundle_sdl()
}

/// Returns the arguments with which cargo builds SDL from source, and into the demo.
pub fn bundle_sdl() -> Result<&'static [&'static str]> {
    install_on_debian(&["cmake"])?;
    require_cmake()?;
    Ok(&["--features", "demo-app/bundled-sdl"])
}

fn require_cmake() -> Result<()> {
    if !exists("cmake") {
        let install = match std::env::consts::OS {
            "macos" => "brew install cmake",
            "windows" => "winget install Kitware.CMake",
            "freebsd" => "sudo pkg install cmake",
            _ => "python3 -m pip install cmake",
        };
        bail!(
            "the demo builds SDL2 from source here, which needs CMake. Run this, and then try again:\n  {install}"
        );
    }
    Ok(())
}

pub fn is_debian() -> bool {
    exists("apt-get") && exists("dpkg-query")
}

pub fn exists(program: &str) -> bool {
    output(command(program).arg("--version")).is_some()
}

/// Elsewhere they are left to the user, whom the first missing program will tell.
pub fn install_on_debian(packages: &[&str]) -> Result<()> {
    if is_debian() {
        install(packages)?;
    }
    Ok(())
}

/// Installs those of Debian's packages that are missing.
pub fn install(packages: &[&str]) -> Result<()> {
    let mut missing = packages.to_vec();
    missing.retain(|package| !is_installed(package));
    if missing.is_empty() {
        return Ok(());
    }
    let missing = missing.join(" ");

    let mut apt = String::from("env DEBIAN_FRONTEND=noninteractive apt-get");
    if is_root() {
        eprintln!("Installing missing system packages: {missing}");
    } else {
        eprintln!("Installing missing system packages through sudo: {missing}");
        apt.insert_str(0, "sudo ");
    }
    // One stale source fails the update, though the packages may well be found without it.
    if let Err(error) = run(&mut command(&format!("{apt} update"))) {
        eprintln!("{error:#}; trying to install all the same");
    }
    run(&mut command(&format!(
        "{apt} install --yes --no-install-recommends {missing}"
    )))
    .with_context(|| format!("as root, run `apt-get install {missing}`, and then try again"))
}

fn is_installed(package: &str) -> bool {
    let mut query = command("dpkg-query --show --showformat=${db:Status-Status}");
    output(query.arg(package)).is_some_and(|status| status.starts_with("installed"))
}

fn is_root() -> bool {
    output(&mut command("id -u")).as_deref() == Some("0")
}
