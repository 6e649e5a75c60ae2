//! The `audit` and `walk` commands.
//!
//! An audit surveys the [`ground`], plans each [`route`] over it, has two rigs film those routes in
//! a [`playthrough`], gathers the faults into trouble [`spots`], and writes a [`report`].

mod cause;
mod contender;
mod ground;
mod options;
mod playthrough;
mod report;
mod route;
mod spots;
mod walk;

use anyhow::{Context, Result};

pub use options::AuditOptions;
pub use report::Verdict;
pub use walk::{WalkOptions, walk};

use crate::inputs;
use crate::score::mesh::Mesh;
use ground::Ground;
use playthrough::Audit;

pub fn audit(options: &AuditOptions) -> Result<Verdict> {
    let level = options.play.units.load_solid(&options.level)?;
    let contenders = contender::load(options, &level)?;
    std::fs::create_dir_all(&options.out)
        .with_context(|| format!("{}: can't be made", options.out.display()))?;

    let mesh = Mesh::new(&level)?;
    let physics = inputs::physics_of(&level)?;
    let ground = Ground::survey(&level, &mesh, &physics, &options.play)
        .with_context(|| options.level.display().to_string())?;

    let audit = Audit {
        options,
        hints: inputs::hints(&level),
        mesh,
        physics,
        ground,
        contenders,
    };
    let results = audit.play()?;
    report::write(&audit, &results)
}
