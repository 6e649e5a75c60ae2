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
const ELSEWHERE: [(&str, &str); 4] = [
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
        let for_tests = if need == Need::Tests {
            &TEST_PACKAGES[..]
        } else {
            &[]
        };
        install(&[&DEMO_PACKAGES, for_tests].concat())?;
        return Ok(&[]);
    }
    if cfg!(target_os = "linux") {
        if output(&mut command("pkg-config --exists sdl2")).is_some() {
            return Ok(&[]);
        }
        if let Some((_, install)) = ELSEWHERE.iter().find(|(manager, _)| exists(manager)) {
            bail!("the demo needs SDL2. Run this, and then try again:\n  {install}");
        }
    }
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
    Ok(&["--features", "demo-app/bundled-sdl"])
}

pub fn is_debian() -> bool {
    exists("apt-get") && exists("dpkg-query")
}

pub fn exists(program: &str) -> bool {
    output(command(program).arg("--version")).is_some()
}

/// Installs those of Debian's packages that are missing.
pub fn install(packages: &[&str]) -> Result<()> {
    let status = |package: &str| {
        output(command("dpkg-query --show --showformat=${db:Status-Status}").arg(package))
    };
    let missing: Vec<_> = packages
        .iter()
        .copied()
        .filter(|package| !status(package).is_some_and(|status| status.starts_with("installed")))
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    let (missing, is_root) = (
        missing.join(" "),
        output(&mut command("id -u")).as_deref() == Some("0"),
    );
    eprintln!(
        "Installing missing system packages{}: {missing}",
        if is_root { "" } else { " through sudo" }
    );
    let apt = format!(
        "{}env DEBIAN_FRONTEND=noninteractive apt-get",
        if is_root { "" } else { "sudo " }
    );
    // One stale source fails the update, though the packages may well be found without it.
    if let Err(error) = run(&mut command(&format!("{apt} update"))) {
        eprintln!("{error:#}; trying to install all the same");
    }
    run(&mut command(&format!(
        "{apt} install --yes --no-install-recommends {missing}"
    )))
    .with_context(|| format!("as root, run `apt-get install {missing}`, and then try again"))
}
