use camera_core::Name;

/// The values that the game has set, for zones and driven settings to go by.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameValues {
    pub all: Vec<(Name, f32)>,
}

impl GameValues {
    pub(crate) fn set(&mut self, name: Name, value: f32) {
        self.all.retain(|(known, _)| *known != name);
        self.all.push((name, value));
    }

    pub(crate) fn get(&self, name: Name) -> Option<f32> {
        let (_, value) = self.all.iter().find(|(known, _)| *known == name)?;
        Some(*value)
    }
}
