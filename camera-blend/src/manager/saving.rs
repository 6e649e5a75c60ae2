//! Save games.

use std::mem;

use camera_core::Error;

use super::Manager;
use crate::save::{SAVE_VERSION, SavedCameras, SavedView};

/// Save games.
impl Manager {
    /// The cameras' lasting state. A blend is saved as if it had ended, and shakes, recoil and a sequence are left out.
    ///
    /// ```
    /// # let mut cameras = camera_blend::Manager::default();
    /// let saved = cameras.save();
    /// // Later, once the rig and the level's markup are loaded:
    /// for left_out in cameras.restore(&saved)? {
    ///     eprintln!("{left_out}");
    /// }
    /// # Ok::<(), camera_core::Error>(())
    /// ```
    pub fn save(&self) -> SavedCameras {
        let to_level = -self.input.origin.as_vec3();
        let comfort = self.comfort.iter();
        let mut view = self.view_to_save();
        if let Some(view) = &mut view {
            view.shift_origin(to_level);
        }
        SavedCameras {
            version: SAVE_VERSION,
            comfort: comfort
                .map(|(option, value)| (option.name().into(), value.clone()))
                .collect(),
            seed: self.output.shakes.seed,
            horizon: self.input.horizon,
            angles: self.blend.angles,
            limits: self.input.look.limits(),
            view,
            cameras: self.cameras.save(to_level),
            selection: self.select.save(to_level),
        }
    }

    /// Puts the cameras back as they were saved. The next frame is a cut to that view, with no blend, and no zone fires again.
    ///
    /// The rig may have changed. What no longer fits it is left out, and returned as a sentence each. A zone that isn't
    /// loaded takes its state when it is. A save from a newer version is refused, and then nothing changes.
    pub fn restore(&mut self, saved: &SavedCameras) -> Result<Vec<String>, Error> {
        note!(self, Restore(Box::new(saved.clone())));
        check(saved)?;
        self.start_afresh();
        let to_world = self.input.origin.as_vec3();
        let mut left_out = Vec::new();

        for (option, value) in &saved.comfort {
            if let Err(error) = self.comfort.set(option, value.clone()) {
                left_out.push(format!("a comfort option is left out: {error}"));
            }
        }
        self.output.shakes.seed = saved.seed;
        self.input.horizon = saved.horizon;
        self.blend.angles = saved.angles;
        self.input.look.limit(saved.limits, saved.angles);
        self.select
            .restore(&saved.selection, &self.rig, to_world, &mut left_out);
        self.cameras.restore(&saved.cameras, saved.view, to_world);
        Ok(left_out)
    }

    fn view_to_save(&self) -> Option<SavedView> {
        if !self.blend.has_picture() {
            return self.cameras.restored_view();
        }
        let top = self.cameras.instance(self.blend.top());
        Some(SavedView {
            camera: top.name,
            pose: top.shot.pose,
            lens: top.shot.lens,
            pivot: top.shot.pivot,
            left_shoulder: top.shot.left_shoulder,
            feet: self
                .input
                .subjects
                .get_somebody(top.arguments.subject)
                .map(|filmed| filmed.subject.feet),
        })
    }

    /// Forgets all but the rig, the options, the origin, the journal and the requests for the coming frame.
    pub(super) fn start_afresh(&mut self) {
        let old = mem::take(self);
        *self = Self::new(old.rig);
        self.comfort = old.comfort;
        self.input.origin = old.input.origin;
        self.select.requests.this_frame = old.select.requests.this_frame;
        self.report.gathers_debug_shapes = old.report.gathers_debug_shapes;
        // Until the next frame, the game still reads the view that it had.
        self.blend.view = old.blend.view;
        self.output.view = old.output.view;
        #[cfg(feature = "record")]
        {
            self.journal = old.journal;
        }
    }
}

/// Refuses a save that no version up to this one can have written.
fn check(saved: &SavedCameras) -> Result<(), Error> {
    if saved.version > SAVE_VERSION {
        let cause = format!(
            "is in format version {}, and this build reads up to {SAVE_VERSION}; use a newer build",
            saved.version
        );
        return Err(Error::invalid("save", cause));
    }
    let is_sound = saved.version > 0
        && saved.angles.is_finite()
        && saved.limits.is_valid()
        && saved.view.is_none_or(|view| view.shot().is_valid());
    if !is_sound {
        return Err(Error::invalid("save", "is damaged"));
    }
    Ok(())
}
