//! Drop-down lists.

use egui::{Button, ComboBox, Key, PopupCloseBehavior, RichText, ScrollArea, TextEdit, Ui};

/// In points.
const LIST_HEIGHT: f32 = 300.0;
const LIST_WIDTH: f32 = 240.0;

/// One line of a [`Picker`].
pub(crate) struct Entry {
    pub name: String,
    /// Shown faintly after the name, and searched too.
    pub note: String,
    pub tooltip: &'static str,
}

impl Entry {
    pub(crate) fn new(name: impl Into<String>, note: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            note: note.into(),
            tooltip: "",
        }
    }

    #[must_use]
    pub(crate) fn with_tooltip(self, tooltip: &'static str) -> Self {
        Self { tooltip, ..self }
    }
}

/// A list that is sorted, and is searched by typing.
pub(crate) struct Picker<'a> {
    title: &'a str,
    /// In points; the rest of the row if `None`.
    width: Option<f32>,
    /// These stay at the top.
    first: Vec<Entry>,
    takes_new_names: bool,
}

impl<'a> Picker<'a> {
    pub(crate) fn new(title: &'a str) -> Self {
        Self {
            title,
            width: None,
            first: Vec::new(),
            takes_new_names: false,
        }
    }

    #[must_use]
    pub(crate) fn width(self, points: f32) -> Self {
        Self {
            width: Some(points),
            ..self
        }
    }

    #[must_use]
    pub(crate) fn starting_with(mut self, entry: Entry) -> Self {
        self.first.push(entry);
        self
    }

    /// Offering whatever is typed, too.
    #[must_use]
    pub(crate) fn taking_new_names(self) -> Self {
        Self {
            takes_new_names: true,
            ..self
        }
    }

    /// Returns the name that was picked. `entries` is called only while the list is open.
    pub(crate) fn show(
        self,
        ui: &mut Ui,
        id: &str,
        entries: impl FnOnce() -> Vec<Entry>,
    ) -> Option<String> {
        let search_id = ui.make_persistent_id((id, "search"));
        let width = self.width.unwrap_or_else(|| ui.available_width());
        let list = ComboBox::from_id_salt(id)
            .selected_text(self.title)
            .width(width)
            .height(f32::INFINITY)
            .truncate()
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let mut search = ui
            .data(|data| data.get_temp::<String>(search_id))
            .unwrap_or_default();
        let shown = ui.scope(|ui| {
            ui.set_max_width(width);
            list.show_ui(ui, |ui| self.show_list(ui, &mut search, entries()))
                .inner
        });
        let Some(picked) = shown.inner else {
            ui.data_mut(|data| data.remove::<String>(search_id));
            return None;
        };
        ui.data_mut(|data| data.insert_temp(search_id, search));
        picked
    }

    fn show_list(self, ui: &mut Ui, search: &mut String, entries: Vec<Entry>) -> Option<String> {
        ui.set_min_width(LIST_WIDTH);
        let field = TextEdit::singleline(search).hint_text("Type to search");
        let field = ui.add(field.desired_width(LIST_WIDTH));
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        field.request_focus();

        let title = self.title;
        let entries = self.matching(entries, search.trim());
        let mut picked = entries.first().filter(|_| is_entered);
        let list = ScrollArea::vertical()
            .max_height(LIST_HEIGHT)
            .min_scrolled_height(LIST_HEIGHT);
        list.show(ui, |ui| {
            for entry in &entries {
                let line = Button::selectable(entry.name == title, &entry.name)
                    .right_text(RichText::new(&entry.note).weak())
                    .min_size(egui::vec2(LIST_WIDTH, 0.0));
                let mut line = ui.add(line);
                if !entry.tooltip.is_empty() {
                    line = line.on_hover_text(entry.tooltip);
                }
                if line.clicked() {
                    picked = Some(entry);
                }
            }
        });
        if picked.is_some() {
            field.surrender_focus();
            ui.close();
        }
        picked.map(|entry| entry.name.clone())
    }

    /// The entries that have the words, with those whose names start with them first.
    fn matching(self, mut entries: Vec<Entry>, words: &str) -> Vec<Entry> {
        let lower_words = words.to_lowercase();
        entries.sort_by_cached_key(|entry| entry.name.to_lowercase());
        entries.splice(..0, self.first);
        entries.retain(|entry| {
            format!("{} {}", entry.name, entry.note)
                .to_lowercase()
                .contains(&lower_words)
        });
        entries.sort_by_cached_key(|entry| !entry.name.to_lowercase().starts_with(&lower_words));
        let is_new = !words.is_empty() && entries.iter().all(|entry| entry.name != words);
        if self.takes_new_names && is_new {
            entries.push(Entry::new(words, "new"));
        }
        entries
    }
}

/// A short list of choices in their own order. Returns whether `chosen` was changed. It is shown as `other` if
/// it is none of them.
pub(crate) fn word_menu<T: Copy + PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    choices: &[(&str, T)],
    other: &str,
) -> bool {
    let before = *chosen;
    let found = choices.iter().find(|(_, choice)| *choice == before);
    ComboBox::from_id_salt("words")
        .selected_text(found.map_or(other, |(word, _)| word))
        .width(ui.available_width())
        .show_ui(ui, |ui| {
            for (word, choice) in choices {
                ui.selectable_value(chosen, *choice, *word);
            }
        });
    *chosen != before
}
