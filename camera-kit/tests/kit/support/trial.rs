//! Running one case on many camera types, under the rows that [`exemptions`](super::exemptions)
//! has for it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::camera_types::EVERY;
use super::exemptions::{Cameras, Exemption, Relief};

/// One run of a case on one camera type.
///
/// The case makes its checks through this, each under a name by which a row can skip or loosen it.
/// A check that fails doesn't end the run, so that its worst figure can be reported.
pub struct Trial {
    pub camera: &'static str,
    reliefs: Vec<Relief>,
    /// The worst failure of each check.
    failures: RefCell<BTreeMap<&'static str, Failure>>,
}

struct Failure {
    /// How far the figure is beyond its limit.
    excess: f32,
    message: String,
}

impl Trial {
    pub fn expect(&self, check: &'static str, holds: bool) {
        if !holds {
            self.fail(check, 0.0, "no".into());
        }
    }

    /// Checks the magnitude of `value` against `limit`, or the limit that a row gives instead.
    pub fn at_most(&self, check: &'static str, value: f32, limit: f32) {
        let limit = self.loosened_limit(check).unwrap_or(limit);
        if value.is_nan() || value.abs() > limit {
            self.fail(
                check,
                value.abs() - limit,
                format!("{value} is over {limit}"),
            );
        }
    }

    /// Checks `value` against `limit`, or the limit that a row gives instead.
    pub fn at_least(&self, check: &'static str, value: f32, limit: f32) {
        let limit = self.loosened_limit(check).unwrap_or(limit);
        if value.is_nan() || value < limit {
            self.fail(check, limit - value, format!("{value} is under {limit}"));
        }
    }

    /// The check named `cuts`, with a limit of none.
    pub fn no_cuts(&self, cuts: usize) {
        self.at_most("cuts", cuts as f32, 0.0);
    }

    /// Whether a row makes this change to the case's set-up.
    pub fn has_change(&self, change: &'static str) -> bool {
        self.reliefs.contains(&Relief::Change(change))
    }

    fn skips(&self, check: &'static str) -> bool {
        let skips_it =
            |relief: &Relief| matches!(relief, Relief::Skip(checks) if checks.contains(&check));
        self.reliefs.iter().any(skips_it)
    }

    fn loosened_limit(&self, check: &str) -> Option<f32> {
        self.reliefs.iter().find_map(|relief| match relief {
            Relief::Loosen(name, limit) if *name == check => Some(*limit),
            _ => None,
        })
    }

    fn fail(&self, check: &'static str, excess: f32, message: String) {
        if self.skips(check) {
            return;
        }
        let mut failures = self.failures.borrow_mut();
        if failures
            .get(check)
            .is_none_or(|worst| excess > worst.excess)
        {
            failures.insert(check, Failure { excess, message });
        }
    }
}

/// Runs a case on every stock type, and names all that fail.
///
/// It also runs the case without each row in turn, on the types that the row names, and fails if
/// one of them passes.
pub fn for_every_type(exemptions: &[Exemption], case: impl Fn(&Trial)) {
    for name in exemptions.iter().flat_map(|row| row.cameras.names()) {
        assert!(
            EVERY.contains(&name),
            "a row names `{name}`, which is no type"
        );
    }
    let mut complaints = Vec::new();
    for camera in EVERY {
        let rows: Vec<_> = exemptions
            .iter()
            .filter(|row| row.cameras.include(camera))
            .collect();
        if let Err(failures) = run_trial(camera, &rows, &case) {
            complaints.push(format!("`{camera}` fails. {failures}"));
        }
        for (index, row) in rows.iter().enumerate() {
            let mut other_rows = rows.clone();
            other_rows.remove(index);
            if run_trial(camera, &other_rows, &case).is_ok() {
                let Exemption { relief, reason, .. } = row;
                complaints.push(format!(
                    "`{camera}` passes without {relief:?}, so take it out of the row \"{reason}\""
                ));
            }
        }
    }
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

fn run_trial(
    camera: &'static str,
    rows: &[&Exemption],
    case: impl Fn(&Trial),
) -> Result<(), String> {
    let trial = Trial {
        camera,
        reliefs: rows.iter().map(|row| row.relief).collect(),
        failures: RefCell::default(),
    };
    if trial.reliefs.contains(&Relief::SkipCase) {
        return Ok(());
    }
    let outcome = catch_panic(|| case(&trial));

    let mut messages = Vec::new();
    for (check, failure) in trial.failures.take() {
        messages.push(format!("{check}: {}", failure.message));
    }
    messages.extend(outcome.err());
    if messages.is_empty() {
        Ok(())
    } else {
        Err(messages.join("; "))
    }
}

/// Runs a test for each of a family of cameras, and names all that fail. A case that is meant for
/// every type uses [`for_every_type`].
pub fn for_each(cameras: &[&'static str], test: impl Fn(&'static str)) {
    let mut complaints = Vec::new();
    for camera in cameras {
        if let Err(message) = catch_panic(|| test(camera)) {
            complaints.push(format!("`{camera}` {message}"));
        }
    }
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT_MESSAGE: Cell<String> = const { Cell::new(String::new()) };
}

/// Runs `code`. If it panics, returns the message with its place in the source, and prints nothing:
/// expected panics would bury the others.
pub fn catch_panic<T>(code: impl FnOnce() -> T) -> Result<T, String> {
    static INSTALL_HOOK: Once = Once::new();
    INSTALL_HOOK.call_once(|| {
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if IS_CATCHING.get() {
                CAUGHT_MESSAGE.set(info.to_string().replace('\n', " "));
            } else {
                usual_hook(info);
            }
        }));
    });

    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(code));
    IS_CATCHING.set(was_catching);
    outcome.map_err(|_| CAUGHT_MESSAGE.take())
}

#[test]
#[should_panic(expected = "`aim` passes without")]
fn a_row_that_a_type_does_not_need_fails_its_case() {
    let row = Exemption {
        cameras: Cameras::Named("follow aim"),
        relief: Relief::Loosen("figure", 2.0),
        reason: "Only `follow` needs it",
    };
    for_every_type(&[row], |trial| {
        let figure = if trial.camera == "follow" { 1.5 } else { 0.5 };
        trial.at_most("figure", figure, 1.0);
    });
}

#[test]
#[should_panic(expected = "`follow` fails. figure: 3 is over 2")]
fn a_loosened_limit_still_holds() {
    let row = Exemption {
        cameras: Cameras::Named("follow"),
        relief: Relief::Loosen("figure", 2.0),
        reason: "It needs more than this",
    };
    for_every_type(&[row], |trial| {
        let figure = if trial.camera == "follow" { 3.0 } else { 0.5 };
        trial.at_most("figure", figure, 1.0);
    });
}
