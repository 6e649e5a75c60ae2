//! What is asked of the solver, and the set of what it had to give up.

use std::fmt;

use camera_core::glam::Vec2;

/// What a view should be like. Whatever is `None` is left to the solver.
///
/// Angles are in radians and are taken at the subject's head. Those about the vertical are positive toward the
/// subject's left. Screen positions run from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Constraints {
    /// The eye's height above the subject's feet, over the subject's height.
    pub level_at: Option<f32>,
    /// How far above the head the eye is. Positive looks down.
    pub height_angle: Option<f32>,
    /// The level angle from the line of action to the eye. The line runs from the subject to the target, or with no
    /// target, the way that the subject faces.
    pub line_angle: Option<f32>,
    /// The level angle from the way that the subject faces to the eye. 0 sees it full face.
    pub facing: Option<f32>,
    /// How far from [`facing`](Self::facing) still meets it.
    pub facing_slack: f32,
    /// The subject's height over the height of the view at its head. From 1 up, it no longer fits on screen.
    pub size: Option<f32>,
    /// Where the subject's head is on screen. Without it, everyone who is shown is centred.
    pub position: Option<Vec2>,
    /// How far across the screen the target's head is.
    pub target_x: Option<f32>,
    /// How far up the screen the target's head is. It counts only beside [`target_x`](Self::target_x).
    pub target_y: Option<f32>,
    /// The subject's head is in plain sight, of an eye that has room.
    pub visible: bool,
    /// The target's head is in frame and, if the subject's must be, in plain sight.
    pub shows_target: bool,
    /// So are the heads of everyone this many metres or less from the subject.
    pub company: f32,
    /// The furthest that the eye may go round the subject to see it.
    pub swing: f32,
}

impl Default for Constraints {
    /// Only that the subject is visible.
    fn default() -> Self {
        Self {
            level_at: None,
            height_angle: None,
            line_angle: None,
            facing: None,
            facing_slack: 0.0,
            size: None,
            position: None,
            target_x: None,
            target_y: None,
            visible: true,
            shows_target: false,
            company: 0.0,
            swing: std::f32::consts::PI,
        }
    }
}

impl Constraints {
    /// Removes every number that is not finite, and a size that is not positive. Returns what that gave up.
    pub(super) fn drop_invalid(&mut self) -> Relaxed {
        let mut dropped = Relaxed::default();
        if self.size.is_some_and(|size| size <= 0.0) {
            self.size = None;
            dropped.insert(Constraint::Size);
        }
        if self.position.is_some_and(|position| !position.is_finite()) {
            self.position = None;
            dropped.insert(Constraint::Position);
        }
        for (constraint, number) in [
            (Constraint::LevelAt, &mut self.level_at),
            (Constraint::HeightAngle, &mut self.height_angle),
            (Constraint::LineAngle, &mut self.line_angle),
            (Constraint::Facing, &mut self.facing),
            (Constraint::Size, &mut self.size),
            (Constraint::Position, &mut self.target_x),
            (Constraint::Position, &mut self.target_y),
        ] {
            if number.is_some_and(|number| !number.is_finite()) {
                *number = None;
                dropped.insert(constraint);
            }
        }
        self.facing_slack = self.facing_slack.max(0.0);
        if self.target_x.is_none() {
            self.target_y = None;
        }
        dropped
    }
}

/// A kind of constraint. They are given up in this order, so visibility is the last to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Constraint {
    /// [`Constraints::level_at`].
    LevelAt,
    /// [`Constraints::height_angle`].
    HeightAngle,
    /// [`Constraints::line_angle`]. The side of the line is kept whatever else is not.
    LineAngle,
    /// [`Constraints::facing`].
    Facing,
    /// [`Constraints::size`].
    Size,
    /// [`Constraints::position`], and the target's.
    Position,
    /// Someone who should be in frame and in plain sight.
    Visibility,
}

impl Constraint {
    const ALL: [Self; 7] = [
        Self::LevelAt,
        Self::HeightAngle,
        Self::LineAngle,
        Self::Facing,
        Self::Size,
        Self::Position,
        Self::Visibility,
    ];

    /// Its bit in a [`Relaxed`]. One that is given up later has a higher bit, and so outweighs all those before it.
    fn bit(self) -> u32 {
        1 << self as u32
    }

    fn label(self) -> &'static str {
        match self {
            Self::LevelAt => "level",
            Self::HeightAngle => "height angle",
            Self::LineAngle => "angle to the line",
            Self::Facing => "facing",
            Self::Size => "size",
            Self::Position => "position",
            Self::Visibility => "visibility",
        }
    }
}

/// The constraints that a view doesn't meet. Of two sets, the lesser is the better view.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Relaxed(u32);

impl Relaxed {
    /// Whether all are met.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether this one was given up.
    pub fn contains(self, constraint: Constraint) -> bool {
        self.0 & constraint.bit() != 0
    }

    /// Each that was given up, in order.
    pub fn iter(self) -> impl Iterator<Item = Constraint> {
        Constraint::ALL
            .into_iter()
            .filter(move |constraint| self.contains(*constraint))
    }

    pub(super) fn insert(&mut self, constraint: Constraint) {
        self.0 |= constraint.bit();
    }
}

/// As in "height angle, size".
impl fmt::Display for Relaxed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut labels = self.iter().map(Constraint::label);
        f.write_str(labels.next().unwrap_or("nothing"))?;
        for label in labels {
            write!(f, ", {label}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Relaxed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
