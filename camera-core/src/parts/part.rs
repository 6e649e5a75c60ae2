use std::fmt;

use super::carry::Carry;
use super::draft::Draft;
use super::memory::Memory;
use crate::{Context, Handover, Settings, SettingsGroup};

/// When a [`Part`] runs. Parts run in the order of their stages, and within a stage in the order
/// listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Decides what is filmed.
    Target,
    /// Decides the angles that the eye is placed by.
    Heading,
    /// Decides where the eye is. A camera has exactly one.
    Body,
    /// Decides what walls do to that.
    Collide,
    /// Decides where it looks.
    Aim,
    /// Decides the rest: zoom, shift and roll.
    Lens,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Target => "target",
            Self::Heading => "heading",
            Self::Body => "body",
            Self::Collide => "collide",
            Self::Aim => "aim",
            Self::Lens => "lens",
        })
    }
}

/// One step of a camera. It does one thing, declares its settings and owns its state.
///
/// It is given its own settings and no others: the context's `settings` are empty.
///
/// ```
/// use camera_core::parts::{Draft, Part, PartType, Stage};
/// use camera_core::{Context, Registry};
///
/// camera_core::settings! {
///     struct LeanSettings {
///         /// The roll for each metre a second that the subject moves to the right.
///         lean: f32 = 1.0, Degrees, -10.0..=10.0;
///     }
/// }
///
/// #[derive(Clone, Default)]
/// struct Lean;
///
/// impl Part for Lean {
///     type Settings = LeanSettings;
///     const STAGE: Stage = Stage::Lens;
///
///     fn update(&mut self, settings: &LeanSettings, cx: &mut Context, draft: &mut Draft) {
///         let rightward = cx.motion.velocity.dot(draft.shot.pose.right());
///         draft.roll -= (settings.lean * rightward).to_radians();
///     }
/// }
///
/// let mut registry = Registry::default();
/// registry.register_part(PartType::new::<Lean>("Lean", "Leans into sideways motion."))?;
/// # Ok::<(), camera_core::Error>(())
/// ```
pub trait Part: Clone + Default + Send + Sync + 'static {
    /// A struct made by [`settings!`](crate::settings), a tuple of up to three, or `()`.
    type Settings: PartSettings;

    /// When it runs.
    const STAGE: Stage;

    /// The camera is about to contribute, and [`update`](Self::update) follows at once. The part
    /// should be settled, as if it had been running all along. `from` is the view that the camera
    /// takes over, and `draft` is as the earlier parts have left it.
    ///
    /// Unless this is overridden, the part goes back to its default. It is also called on throwaway
    /// clones, to find where the eye would be, so cloning a part shouldn't allocate.
    fn start(
        &mut self,
        settings: &Self::Settings,
        cx: &Context,
        draft: &mut Draft,
        from: Option<&Handover>,
    ) {
        let _ = (settings, cx, draft, from);
        *self = Self::default();
    }

    /// Edits this frame's draft.
    fn update(&mut self, settings: &Self::Settings, cx: &mut Context, draft: &mut Draft);

    /// Carries the part's state through a teleport or a shift of the origin.
    ///
    /// A part that has any state must implement this, even if it is empty, or it won't compile.
    fn carry(&mut self, jump: &Carry) {
        let _ = jump;
        const {
            assert!(
                size_of::<Self>() == 0,
                "a part with state must implement `Part::carry`; leave it empty if the state has \
                 no positions, directions or yaws"
            );
        }
    }

    /// Writes what a save game should keep, such as a zoom that the player chose. The camera's angles are kept for it.
    fn save(&self, memory: &mut Memory) {
        let _ = memory;
    }

    /// Takes back what [`save`](Self::save) wrote. It is called on a new part when a game is loaded. If the camera
    /// was on screen, it is called again after [`start`](Self::start).
    fn restore(&mut self, memory: &Memory) {
        let _ = memory;
    }
}

/// What a [`Part`] can have as its settings.
pub trait PartSettings: Sized {
    /// `settings`, with these groups added at their defaults.
    fn add_to(settings: Settings) -> Settings;

    /// The values of these groups.
    fn read_from(settings: &Settings) -> Self;
}

impl PartSettings for () {
    fn add_to(settings: Settings) -> Settings {
        settings
    }

    fn read_from(_: &Settings) -> Self {}
}

impl<G: SettingsGroup> PartSettings for G {
    fn add_to(settings: Settings) -> Settings {
        settings.with(G::default())
    }

    #[inline]
    fn read_from(settings: &Settings) -> Self {
        settings.read()
    }
}

impl<A: SettingsGroup, B: SettingsGroup> PartSettings for (A, B) {
    fn add_to(settings: Settings) -> Settings {
        B::add_to(A::add_to(settings))
    }

    #[inline]
    fn read_from(settings: &Settings) -> Self {
        (settings.read(), settings.read())
    }
}

impl<A: SettingsGroup, B: SettingsGroup, C: SettingsGroup> PartSettings for (A, B, C) {
    fn add_to(settings: Settings) -> Settings {
        C::add_to(<(A, B)>::add_to(settings))
    }

    #[inline]
    fn read_from(settings: &Settings) -> Self {
        (settings.read(), settings.read(), settings.read())
    }
}
