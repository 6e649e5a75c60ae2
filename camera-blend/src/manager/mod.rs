//! The facade that games call. [`Manager::update`] runs the five stages; the other files here only
//! check arguments, and pass them to the stage that they concern or read back what it came to.

/// Notes a call in the journal, if one is being kept.
macro_rules! note {
    ($manager:ident, $($call:tt)+) => {
        #[cfg(feature = "record")]
        $manager.journal.note(|| $crate::journal::Call::$($call)+);
    };
}

mod commands;
mod gameplay;
#[cfg(feature = "record")]
mod recording;
mod saving;
mod script;
mod status;

use camera_core::{Error, Frame, RenderCamera, Settings, World};

use crate::blend::BlendStage;
use crate::cameras::CamerasStage;
use crate::comfort::ComfortOptions;
use crate::input::{Given, InputStage};
use crate::last_frame::LastFrame;
use crate::output::OutputStage;
use crate::report::Report;
use crate::rig::Rig;
use crate::select::SelectStage;
pub use gameplay::Aim;
pub use status::Layer;

/// Room is made for this many events in a frame, besides those of zones.
const USUAL_EVENTS: usize = 8;

/// The cameras of one screen.
///
/// Each frame, after physics: [`request`](Self::request) the cameras that the game wants, call
/// [`update`](Self::update), and draw from what it returns. A clone is a complete snapshot: given the same calls, it
/// gives the same bits.
#[derive(Clone)]
pub struct Manager {
    rig: Rig,
    comfort: Settings,
    input: InputStage,
    select: SelectStage,
    cameras: CamerasStage,
    blend: BlendStage,
    output: OutputStage,
    report: Report,
    #[cfg(feature = "record")]
    journal: crate::journal::Journal,
}

impl Default for Manager {
    /// A manager with an empty rig.
    fn default() -> Self {
        Self::new(Rig::default())
    }
}

impl std::fmt::Debug for Manager {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let layers: Vec<_> = self.layers().collect();
        f.debug_struct("Manager")
            .field("layers", &layers)
            .field("view", self.view())
            .finish_non_exhaustive()
    }
}

impl Manager {
    /// A manager for the cameras in `rig`.
    pub fn new(rig: Rig) -> Self {
        let mut manager = Self {
            rig,
            comfort: Settings::new(ComfortOptions::default()),
            input: InputStage::default(),
            select: SelectStage::default(),
            cameras: CamerasStage::default(),
            blend: BlendStage::default(),
            output: OutputStage::default(),
            report: Report::default(),
            #[cfg(feature = "record")]
            journal: Default::default(),
        };
        manager.match_rig();
        manager
    }

    /// Runs one frame, and returns the view to draw.
    ///
    /// A frame with bad numbers holds the last good view, and [`fault`](Self::fault) says why.
    pub fn update(&mut self, frame: &Frame, world: &dyn World) -> RenderCamera {
        #[cfg(feature = "record")]
        if self.journal.is_on() {
            return self.run_stages_and_note(frame, world);
        }
        self.run_stages(frame, world)
    }

    /// `docs/internals/frame.md` goes through it.
    fn run_stages(&mut self, frame: &Frame, world: &dyn World) -> RenderCamera {
        let last = &self.last_frame();
        let report = self.report.restart();
        let was_filmed = |subject| self.cameras.films(subject);
        let given = Given {
            frame,
            world,
            rig: &self.rig,
            comfort: self.comfort.read(),
        };

        let Some(mut tick) = self.input.update(given, last, was_filmed, report) else {
            return self.hold_view();
        };
        let chosen = self.select.update(&mut tick, last, report);
        let mut live = self.cameras.update(&tick, &chosen, report);
        let gameplay = self.blend.update(&tick, &chosen, &mut live, last, report);
        self.output.update(&tick, &chosen, &gameplay, live, report)
    }

    fn last_frame(&self) -> LastFrame {
        let mask = self.cameras.mask().map(|mask| mask.shot);
        let steered = mask.or(self.blend.stack.shot()).unwrap_or_default();
        LastFrame {
            subject: self.output.subject.map(|subject| subject.id),
            lens: steered.lens,
            angles: self.blend.angles,
            recoil_to_recover: self.blend.recoil.unrecovered(),
            has_picture: self.blend.has_picture(),
            guard_has_path: self.output.guard_has_path(),
        }
    }

    /// Stands in for a frame that is too bad to run.
    fn hold_view(&mut self) -> RenderCamera {
        self.select.requests.end_frame();
        self.blend.view.cut = false;
        self.output.view.cut = false;
        self.output.view
    }

    /// The rig, without overrides.
    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// Changes the rig during play: adds and removes cameras, loads and unloads pieces of the
    /// level, changes settings, or replaces it whole. Running cameras keep their state, and one
    /// that is removed runs on until it has faded out.
    pub fn edit_rig<R>(&mut self, edit: impl FnOnce(&mut Rig) -> R) -> R {
        let result = edit(&mut self.rig);
        note!(
            self,
            Rig(Box::new(crate::rig::image::RigImage::of(&self.rig)))
        );
        self.match_rig();
        result
    }

    /// Brings the stages into line with the rig, and makes room so that frames needn't allocate.
    fn match_rig(&mut self) {
        let zones = self.select.match_rig(&self.rig);
        self.cameras.match_rig(&self.rig);
        self.output.shakes.reserve(&self.rig);
        self.blend.reserve(&self.rig);
        self.report.events.reserve(USUAL_EVENTS + zones);
    }

    /// The player's options, which every camera obeys: `shake_scale`, `bob_scale`, `roll_scale`, `field_of_view`,
    /// `sensitivity`, `invert_x`, `invert_y`, `assists`, `blends_as_cuts` and `interocular`. They outlast changes of rig.
    pub fn comfort(&self) -> &Settings {
        &self.comfort
    }

    /// The player's options, as a struct.
    pub fn comfort_options(&self) -> ComfortOptions {
        self.comfort.read()
    }

    /// Changes the player's options, unless one of them is out of range.
    ///
    /// ```
    /// # let mut cameras = camera_blend::Manager::default();
    /// let mut options = cameras.comfort_options();
    /// options.invert_y = true;
    /// cameras.set_comfort_options(&options)?;
    /// # Ok::<(), camera_core::Error>(())
    /// ```
    pub fn set_comfort_options(&mut self, options: &ComfortOptions) -> Result<(), Error> {
        self.comfort.write(options)
    }

    /// The player's options, to change by name.
    pub fn comfort_mut(&mut self) -> &mut Settings {
        &mut self.comfort
    }
}
