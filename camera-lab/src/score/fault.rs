//! The kinds of camera trouble that a player would notice.

/// They are in order from the worst down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Clip,
    Tunnel,
    Cut,
    Hidden,
    Turned,
    Pop,
    Jolt,
    Whip,
    RivalHidden,
    Cramped,
}

impl Fault {
    pub fn name(self) -> &'static str {
        match self {
            Self::Clip => "clip",
            Self::Tunnel => "tunnel",
            Self::Cut => "cut",
            Self::Hidden => "hidden",
            Self::Pop => "pop",
            Self::Jolt => "jolt",
            Self::Turned => "turned",
            Self::Whip => "whip",
            Self::RivalHidden => "rival_hidden",
            Self::Cramped => "cramped",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Clip => "The view enters a surface",
            Self::Tunnel => "The eye passes through a surface",
            Self::Cut => "The view cuts",
            Self::Hidden => "The character is out of sight",
            Self::Pop => "The eye jumps",
            Self::Jolt => "The view jerks round",
            Self::Turned => "The character is turned round with the stick held",
            Self::Whip => "The view whips round",
            Self::RivalHidden => "The rival is out of sight",
            Self::Cramped => "The eye is against the character's head",
        }
    }

    /// How bad one frame of it is. An audit ranks trouble spots by the sum.
    pub fn severity(self) -> f64 {
        match self {
            Self::Clip | Self::Tunnel => 200.0,
            Self::Cut | Self::Turned => 100.0,
            Self::Pop => 40.0,
            Self::Jolt => 20.0,
            Self::Hidden | Self::Whip => 4.0,
            Self::RivalHidden => 1.0,
            Self::Cramped => 0.3,
        }
    }

    /// A mild fault is marked in another colour, and left out of an audit's plot of faults.
    pub fn is_mild(self) -> bool {
        self == Self::Cramped
    }
}
