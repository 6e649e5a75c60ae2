use super::part::Stage;
use super::part_type::PartType;
use crate::{Error, NameKind};

/// A camera type's parts, and how they differ from those that it was made with.
#[derive(Clone, Debug, Default)]
pub(crate) struct PartList {
    /// In the order that they run.
    pub parts: Vec<PartType>,
    pub added: Vec<&'static str>,
    pub removed: Vec<&'static str>,
}

impl PartList {
    pub(crate) fn add(&mut self, part: PartType) -> Result<(), Error> {
        if self.parts.iter().any(|known| known.name() == part.name()) {
            return Err(Error::invalid(
                part.name(),
                "is among the camera's parts already",
            ));
        }
        self.added.push(part.name());
        let place = self
            .parts
            .partition_point(|known| known.stage() <= part.stage());
        self.parts.insert(place, part);
        Ok(())
    }

    pub(crate) fn remove(&mut self, name: &str) -> Result<PartType, Error> {
        let names = || self.parts.iter().map(PartType::name);
        let Some(place) = names().position(|known| known == name) else {
            return Err(Error::unknown(NameKind::Part, name, names()));
        };
        let part = self.parts.remove(place);
        if self.added.contains(&part.name()) {
            self.added.retain(|added| *added != name);
        } else {
            self.removed.push(part.name());
        }
        Ok(part)
    }

    /// Checks a list that is a whole camera.
    pub(crate) fn check_body(&self) -> Result<(), Error> {
        let mut bodies = self.parts.iter().filter(|part| part.stage() == Stage::Body);
        let cause = match (bodies.next(), bodies.next()) {
            (Some(_), None) => return Ok(()),
            (None, _) => "has no body, which is the part that places the eye".to_owned(),
            (Some(first), Some(second)) => format!(
                "has two bodies, `{}` and `{}`; only one part can place the eye",
                first.name(),
                second.name()
            ),
        };
        Err(Error::invalid("parts", cause))
    }

    /// Checks a list that follows a camera which is not made of parts, and has placed the eye.
    pub(crate) fn check_after_body(&self, type_name: &str) -> Result<(), Error> {
        let places_eye = |part: &&PartType| matches!(part.stage(), Stage::Heading | Stage::Body);
        let Some(part) = self.parts.iter().find(places_eye) else {
            return Ok(());
        };
        let cause = format!(
            "is a {} part, and `{type_name}` places the eye by itself; it takes only target, collide, aim and lens parts",
            part.stage()
        );
        Err(Error::invalid(part.name(), cause))
    }
}
