//! A state of a screenplay, as it is authored.

/// A situation in a [`Screenplay`](crate::Screenplay), and how to film it.
///
/// A state that lies within another inherits its shots, after its own, and its responses to cues. Entering a state
/// enters the first that lies within it.
///
/// Beside the game's cues, a state can respond to those that the director gives itself:
///
/// | Cue | When |
/// |---|---|
/// | `timeout` | The state has been on screen for its [`timeout`](Self::timeout) |
/// | `moving` | The subject has gone `break_distance` in this shot without stopping |
/// | `still` | The subject has stood for `idle_time` |
/// | `obstructed` | Something is about to hide the subject |
/// | `company` | Someone has come near |
/// | `scene` | The subject has been teleported. The game gives it too, for a new place |
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct State {
    /// What other states call it.
    pub name: String,
    /// The state that it is part of.
    pub within: Option<String>,
    /// Cameras in the rig, best first. They can be of any type.
    pub shots: Vec<String>,
    /// Cues, each with the state that it leads to. One that leads to a state which is in effect changes nothing.
    pub on: Vec<(String, String)>,
    /// Seconds on screen before it gives the cue `timeout`.
    pub timeout: Option<f32>,
    /// Whether the director may cut in it, or in any state within it.
    pub cuts: bool,
}

impl State {
    /// A state with no shots that responds to nothing.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            within: None,
            shots: Vec::new(),
            on: Vec::new(),
            timeout: None,
            cuts: true,
        }
    }

    /// As part of another state.
    #[must_use]
    pub fn within(self, parent: &str) -> Self {
        Self {
            within: Some(parent.into()),
            ..self
        }
    }

    /// With these shots, best first.
    #[must_use]
    pub fn with_shots<'a>(self, shots: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            shots: shots.into_iter().map(String::from).collect(),
            ..self
        }
    }

    /// Going to `state` on a cue.
    #[must_use]
    pub fn on(mut self, cue: &str, state: &str) -> Self {
        self.on.push((cue.into(), state.into()));
        self
    }

    /// Going to `state` after it has been on screen for so many seconds.
    #[must_use]
    pub fn after(self, seconds: f32, state: &str) -> Self {
        Self {
            timeout: Some(seconds),
            ..self.on("timeout", state)
        }
    }

    /// Changing shots only by moving, as a fight that the player controls needs.
    #[must_use]
    pub fn without_cuts(self) -> Self {
        Self {
            cuts: false,
            ..self
        }
    }
}
