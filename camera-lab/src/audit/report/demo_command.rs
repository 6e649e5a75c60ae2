//! The shell command that opens the demo at a trouble spot.

use std::path::Path;

use crate::audit::options::AuditOptions;
use crate::inputs::Up;

/// A command that plays `track` up to `time`. Its paths are absolute, so it works from any folder.
pub fn demo_command(options: &AuditOptions, track: &Path, time: f64) -> String {
    let mut command = format!("{} --level {}", demo_program(), shell_path(&options.level));
    if let Some(rig) = &options.rig {
        command += &format!(" --rig {}", shell_path(rig));
    }
    let units = options.play.units;
    if units.scale != 1.0 {
        command += &format!(" --scale {}", units.scale);
    }
    if units.up == Up::Z {
        command += " --up z";
    }
    command += &format!(" --track {} --at {time:.3}", shell_path(track));
    command
}

/// The demo that was installed or built beside this program, or else its name for the shell to find.
fn demo_program() -> String {
    let name = format!("demo-app{}", std::env::consts::EXE_SUFFIX);
    match std::env::current_exe().map(|lab| lab.with_file_name(&name)) {
        Ok(beside) if beside.is_file() => shell_path(&beside),
        _ => name,
    }
}

/// The absolute path, in quotes if a shell needs them.
fn shell_path(path: &Path) -> String {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let text = absolute.display().to_string();
    let is_plain = |letter: char| letter.is_alphanumeric() || "/._-:\\".contains(letter);
    if text.chars().all(is_plain) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
