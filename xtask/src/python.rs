//! Python environments under `target`, each with what one task needs.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::setup;
use crate::shell::{command, output, root, run};

pub struct Python {
    program: PathBuf,
}

impl Python {
    /// Makes the environment in `folder` from the Python that `base` starts, and installs packages in it.
    pub fn with_packages(base: &str, folder: &str, packages: &[&str]) -> Result<Self> {
        let program = if cfg!(windows) {
            "Scripts/python"
        } else {
            "bin/python"
        };
        let python = Self {
            program: root().join(folder).join(program),
        };
        if output(&mut python.command("-m pip --version")).is_none() {
            setup::install_on_debian(&["python3-venv"])?;
            run(command(base).args(["-m", "venv", "--clear", folder]))?;
        }
        run(python
            .command("-m pip install --quiet --disable-pip-version-check")
            .args(packages))?;
        Ok(python)
    }

    /// The command that starts this version of Python, such as `3.11`, if the system has it.
    pub fn find(version: &str) -> Option<String> {
        let candidates = [
            format!("python{version}"),
            format!("py -{version}"),
            "python3".into(),
        ];
        candidates.into_iter().find(|candidate| {
            let found = output(command(candidate).arg("--version"));
            found.is_some_and(|found| found.starts_with(&format!("Python {version}.")))
        })
    }

    /// From words that have no spaces in them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.program);
        command
            .args(arguments.split_whitespace())
            .env("PYTHONDONTWRITEBYTECODE", "1")
            .current_dir(root());
        command
    }
}
