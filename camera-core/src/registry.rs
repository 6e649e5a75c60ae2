use crate::{CameraType, Error, NameKind, PartType, Stage};

/// The camera types and the parts that a rig can use.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    types: Vec<CameraType>,
    parts: Vec<PartType>,
}

impl Registry {
    /// Adds a type. It is refused if two of its settings share a name, a default is out of range, or
    /// its name is taken and neither type [gives way](CameraType::giving_way).
    pub fn register(&mut self, camera_type: CameraType) -> Result<(), Error> {
        camera_type.settings().check()?;
        let mut known = self.types.iter_mut();
        match known.find(|known| known.name() == camera_type.name()) {
            None => self.types.push(camera_type),
            Some(_) if camera_type.gives_way() => {}
            Some(namesake) if namesake.gives_way() => *namesake = camera_type,
            Some(_) => return Err(Error::duplicate(NameKind::CameraType, camera_type.name())),
        }
        Ok(())
    }

    /// The type with this name.
    pub fn get(&self, name: &str) -> Result<&CameraType, Error> {
        let unknown = || {
            Error::unknown(
                NameKind::CameraType,
                name,
                self.iter().map(CameraType::name),
            )
        };
        self.iter()
            .find(|known| known.name() == name)
            .ok_or_else(unknown)
    }

    /// The types, in the order registered.
    pub fn iter(&self) -> impl Iterator<Item = &CameraType> {
        self.types.iter()
    }

    /// Adds a part, which is refused as a type would be.
    pub fn register_part(&mut self, part: PartType) -> Result<(), Error> {
        if self.parts().any(|known| known.name() == part.name()) {
            return Err(Error::duplicate(NameKind::Part, part.name()));
        }
        part.settings().check()?;
        self.parts.push(part);
        Ok(())
    }

    /// The part with this name.
    pub fn part(&self, name: &str) -> Result<&PartType, Error> {
        let unknown = || Error::unknown(NameKind::Part, name, self.parts().map(PartType::name));
        self.parts()
            .find(|known| known.name() == name)
            .ok_or_else(unknown)
    }

    /// The parts, in the order registered.
    pub fn parts(&self) -> impl Iterator<Item = &PartType> {
        self.parts.iter()
    }

    /// A type that is a [list](CameraType::list_of) of the parts with these names.
    pub fn list_of(&self, parts: &[&str]) -> Result<CameraType, Error> {
        let found = self.find_parts(parts)?;
        let has_body = found.iter().any(|part| part.stage() == Stage::Body);
        CameraType::list_of(found).map_err(|error| self.naming_bodies(error, has_body))
    }

    /// `base`, [changed](CameraType::changed) by the parts with these names.
    pub fn changed(
        &self,
        base: &CameraType,
        add: &[&str],
        remove: &[&str],
    ) -> Result<CameraType, Error> {
        let found = self.find_parts(add)?;
        let kept = base
            .parts()
            .iter()
            .filter(|part| !remove.contains(&part.name()));
        let has_body = kept.chain(&found).any(|part| part.stage() == Stage::Body);
        base.changed(found, remove)
            .map_err(|error| self.naming_bodies(error, has_body))
    }

    fn find_parts(&self, names: &[&str]) -> Result<Vec<PartType>, Error> {
        names.iter().map(|name| self.part(name).cloned()).collect()
    }

    /// The refusal of a list with no body, with the bodies that there are to choose from.
    fn naming_bodies(&self, error: Error, has_body: bool) -> Error {
        match error {
            Error::Invalid { name, cause } if !has_body && name == "parts" => {
                let bodies = self.parts().filter(|part| part.stage() == Stage::Body);
                let names: Vec<_> = bodies.map(|part| format!("`{}`", part.name())).collect();
                Error::invalid(name, format!("{cause}; add one of {}", names.join(", ")))
            }
            other => other,
        }
    }
}
