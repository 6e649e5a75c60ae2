//! The `audit` and `walk` commands.
//!
//! An audit surveys the [`ground`], plans each [`route`] over it, and has two rigs [`film`] those routes in a
//! [`playthrough`]. It gathers the faults into trouble [`spots`], tries a [`fix`] for the worst, and writes a
//! [`report`] that holds the figures to their [`limits`].

mod cause;
mod character;
mod contender;
mod film;
mod fix;
mod ground;
mod limits;
mod options;
mod playthrough;
mod report;
mod route;
mod spots;
mod surveyed;
mod walk;

use anyhow::{Context, Result};

pub use options::AuditOptions;
pub use report::Verdict;
pub use walk::{WalkOptions, walk};

use fix::{FixFile, Trials};
use playthrough::Audit;
use route::{Errand, Planner};
use surveyed::Surveyed;

pub fn audit(options: &AuditOptions) -> Result<Verdict> {
    let fix_file = FixFile::asked_for(options)?;
    let surveyed = Surveyed::load(&options.level, &options.play, |level| {
        contender::load(options, level)
    })?;
    std::fs::create_dir_all(&options.out)
        .with_context(|| format!("{}: can't be made", options.out.display()))?;

    let planner = Planner::new(&surveyed.stage, &surveyed.ground, &options.play);
    let rig = &surveyed.markup.ours.rig;
    let errands = Errand::all(planner, rig);
    let mut rig_warnings = crate::inputs::rig_warnings(rig);
    rig_warnings.extend(route::unreached_zones(planner, rig));
    crate::inputs::warn(
        options.rig.as_deref().unwrap_or(&options.level),
        &rig_warnings,
    );
    let audit = Audit {
        options,
        hints: surveyed.hints,
        rig_warnings,
        planner,
        errands,
        contenders: surveyed.markup,
    };
    let results = audit.play()?;
    let trials = Trials::run(&audit, &results.featured)?;

    let mut verdict = report::write(&audit, &results, &trials)?;
    verdict.summary += &match fix_file {
        Some(file) => file.add_zones(&trials)?,
        None => trials.offer(),
    };
    Ok(verdict)
}
