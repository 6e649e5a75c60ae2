//! The kinds of shot, and their names as camera types.

use camera_core::CameraType;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    Establishing,
    #[default]
    Track,
    PointOfView,
    OverShoulder,
    CloseShot,
    GunFight,
    CloseFight,
}

impl Kind {
    pub(super) const ALL: [Self; 7] = [
        Self::Establishing,
        Self::Track,
        Self::PointOfView,
        Self::OverShoulder,
        Self::CloseShot,
        Self::GunFight,
        Self::CloseFight,
    ];

    /// The kind of a camera type; `None` if it is not one of the shots.
    pub(crate) fn of(camera_type: &CameraType) -> Option<Self> {
        camera_type.attached().copied()
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Establishing => "establishing",
            Self::Track => "track",
            Self::PointOfView => "point_of_view",
            Self::OverShoulder => "over_shoulder",
            Self::CloseShot => "close_shot",
            Self::GunFight => "gun_fight",
            Self::CloseFight => "close_fight",
        }
    }

    pub(super) fn doc(self) -> &'static str {
        match self {
            Self::Establishing => "A wide view of everyone who is there, and of the place.",
            Self::Track => "Travels beside an actor at a set distance.",
            Self::PointOfView => "Behind an actor, looking where it faces.",
            Self::OverShoulder => "Past the request's target at the subject's face.",
            Self::CloseShot => "One actor, large, with headroom and room to look.",
            Self::GunFight => {
                "Past the subject at a distant target, from one side of the line of fire. Look input aims it."
            }
            Self::CloseFight => "Two fighters, near and side on.",
        }
    }

    /// Whether it frames the request's target too.
    pub(super) fn films_two(self) -> bool {
        !matches!(self, Self::Track | Self::PointOfView)
    }

    /// Whether it films a fight. Such a shot can start anywhere, and finds its own way to a good place.
    pub(crate) fn is_fight(self) -> bool {
        matches!(self, Self::GunFight | Self::CloseFight)
    }

    /// Whether look input takes over its angles.
    pub(super) fn can_be_aimed(self) -> bool {
        self == Self::GunFight
    }

    /// Whether it is meant for actors who hardly move.
    pub(super) fn stands_still(self) -> bool {
        matches!(
            self,
            Self::Establishing | Self::OverShoulder | Self::CloseShot
        )
    }
}
