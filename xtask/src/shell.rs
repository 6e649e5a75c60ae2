//! Running other programs.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// A program ran and reported failure.
#[derive(Debug)]
pub struct Failed {
    command: String,
    /// Passed on as our own, so that scripts can tell bad input from a missed limit.
    pub status: u8,
}

impl Failed {
    /// It did its work, and missed a limit of quality.
    pub fn limit(command: &str) -> Self {
        Self {
            command: command.into(),
            status: 1,
        }
    }
}

impl std::fmt::Display for Failed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "`{}` failed", self.command)
    }
}

impl std::error::Error for Failed {}

/// The workspace's folder.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is within the workspace")
}

/// A command from words that have no spaces in them, to run at the workspace's root.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).current_dir(root());
    command
}

/// The cargo that is running us.
pub fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    // SDL's bundled build asks for an older CMake than version 4 accepts.
    command
        .args(arguments.split_whitespace())
        .env("CMAKE_POLICY_VERSION_MINIMUM", "3.5")
        .current_dir(root());
    command
}

/// Says what it runs, and runs it.
pub fn run(command: &mut Command) -> Result<()> {
    let line = describe(command);
    eprintln!("$ {line}");
    let status = command
        .status()
        .with_context(|| format!("`{line}` didn't start"))?;
    if status.success() {
        return Ok(());
    }
    // A program that a signal ended has no code, and on Windows a code may not fit in a byte.
    let code = status.code().and_then(|code| u8::try_from(code).ok());
    let failed = Failed {
        command: line,
        status: code.unwrap_or(1),
    };
    Err(failed.into())
}

/// The command as one would type it, without the program's folder.
fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program())
        .file_stem()
        .unwrap_or_default();
    let mut words = vec![program.to_string_lossy()];
    words.extend(command.get_args().map(|word| word.to_string_lossy()));
    words.join(" ")
}

/// What a command prints, if it exists and succeeds.
pub fn output(command: &mut Command) -> Option<String> {
    let output = command.stdin(Stdio::null()).output().ok()?;
    if !output.status.success() {
        return None;
    }
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// Runs it as [`run`] does, and returns what it printed.
pub fn capture(command: &mut Command) -> Result<String> {
    let line = describe(command);
    eprintln!("$ {line}");
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("`{line}` didn't start"))?;
    ensure!(output.status.success(), "`{line}` failed");
    Ok(String::from_utf8(output.stdout)?)
}
