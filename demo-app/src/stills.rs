//! Which frames `--stills` saves as pictures, and where.

use std::path::PathBuf;

use anyhow::{Context, Result};
use camera_kit::{Event, Manager, Screen};

use crate::options::Options;

/// Frames that a shot has been on screen for, after its blend, when its still is taken.
const SETTLED_FRAMES: u32 = 40;

pub struct Stills {
    folder: PathBuf,
    schedule: Schedule,
    /// Frames since the current shot's blend ended, or `None` once its still has been taken.
    shot_frames: Option<u32>,
}

enum Schedule {
    EachShot,
    Regular { interval: u32, first: u32 },
}

impl Stills {
    /// Makes the folder, if stills were asked for.
    pub fn new(options: &Options) -> Result<Option<Self>> {
        let Some(folder) = &options.stills else {
            return Ok(None);
        };
        std::fs::create_dir_all(folder)
            .with_context(|| format!("{}: can't be made", folder.display()))?;
        let schedule = match options.every.as_deref() {
            Some(&[interval, first]) => Schedule::Regular { interval, first },
            _ => Schedule::EachShot,
        };
        Ok(Some(Self {
            folder: folder.clone(),
            schedule,
            shot_frames: None,
        }))
    }

    /// The file that this frame should be saved as, if any. Call it in every frame.
    pub fn due(&mut self, frame: u32, cameras: &Manager) -> Option<PathBuf> {
        let is_due = match self.schedule {
            Schedule::EachShot => self.shot_has_just_settled(cameras),
            Schedule::Regular { interval, first } => {
                frame >= first && (frame - first).is_multiple_of(interval)
            }
        };
        if !is_due {
            return None;
        }
        Some(self.folder.join(format!("{frame:06}.png")))
    }

    fn shot_has_just_settled(&mut self, cameras: &Manager) -> bool {
        let is_activation = |event: &Event| matches!(event, Event::Activated(_));
        if cameras.events().iter().any(is_activation) {
            self.shot_frames = Some(0);
        } else if let Some(frames) = &mut self.shot_frames
            && !cameras.is_blending()
        {
            *frames += 1;
        }
        let has_settled = self.shot_frames == Some(SETTLED_FRAMES);
        if has_settled {
            self.shot_frames = None;
        }
        has_settled
    }
}
