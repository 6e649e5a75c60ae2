//! Plays a [`Sequence`] as one request a frame.

use std::sync::Arc;

use camera_core::{Angles, Blend, Name, Request, Tier};

use crate::authored::{Resume, Sequence};

/// Seconds. Lets a shot of a whole number of frames end on time, though the steps are rounded.
const ROUNDING: f64 = 1e-5;
/// A take's low bits count the shots of one playing, and its high bits the playings.
const SHOT_BITS: u32 = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sequencer {
    playing: Option<Playing>,
    /// How many sequences have been started.
    playings: u32,
}

#[derive(Clone, Debug)]
struct Playing {
    name: Name,
    sequence: Arc<Sequence>,
    skipped: bool,
    /// `None` until its first frame.
    time: Option<f64>,
    /// The view's angles before it began.
    before: Angles,
    /// Its shots' takes count up from this, so that each starts afresh.
    first_take: u32,
}

/// How a sequence hands back to the game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    pub name: Name,
    pub angles: Angles,
    pub blend: Option<Blend>,
}

impl Sequencer {
    pub(crate) fn playing(&self) -> Option<Name> {
        self.playing.as_ref().map(|playing| playing.name)
    }

    /// Makes the next frame the sequence's last.
    pub(crate) fn skip(&mut self) {
        if let Some(playing) = &mut self.playing {
            playing.skipped = true;
        }
    }

    /// A sequence that interrupts another resumes as that would have.
    pub(super) fn play(&mut self, name: Name, sequence: Arc<Sequence>, angles: Angles) {
        self.playings = self.playings.wrapping_add(1);
        self.playing = Some(Playing {
            name,
            sequence,
            skipped: false,
            time: None,
            before: self.playing.as_ref().map_or(angles, |last| last.before),
            first_take: self.playings.wrapping_shl(SHOT_BITS),
        });
    }

    /// This frame's request; `None` if nothing is playing, or it is over.
    pub(super) fn advance(&mut self, dt: f32) -> Option<Request> {
        let playing = self.playing.as_mut()?;
        if playing.skipped {
            return None;
        }
        let time = playing.time.map_or(0.0, |time| time + f64::from(dt));
        playing.time = Some(time);

        let mut into_shot = time + ROUNDING;
        for (index, (request, seconds)) in playing.sequence.shots.iter().enumerate() {
            into_shot -= f64::from(*seconds);
            if into_shot < 0.0 {
                let mut request = request.with_take(playing.first_take.wrapping_add(index as u32));
                request.tier.get_or_insert(Tier::Cinematic);
                request.blend.get_or_insert(Blend::CUT);
                return Some(request);
            }
        }
        None
    }

    /// Ends the sequence that is playing, if one is. Its last shot was at the angles `last_shot`.
    pub(super) fn end(&mut self, last_shot: Angles) -> Option<Ending> {
        let playing = self.playing.take()?;
        let angles = match playing.sequence.resume {
            Resume::LastShot => Angles::new(last_shot.yaw, playing.before.pitch),
            Resume::Before => playing.before,
            Resume::Preferred(angles) => angles,
        };
        let blend = if playing.skipped {
            Some(Blend::CUT)
        } else {
            playing.sequence.blend_out
        };
        Some(Ending {
            name: playing.name,
            angles,
            blend,
        })
    }
}
