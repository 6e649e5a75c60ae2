//! Drags, measured from where they began. Adding up each frame's movement would add up its rounding too.

use egui::{Id, PointerButton, Pos2, Response, Ui, Vec2};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Drag {
    pub from: Pos2,
    pub to: Pos2,
}

impl Drag {
    /// The drag of a widget, up to and including the frame of its release. A press alone is none.
    pub(crate) fn of(response: &Response) -> Option<Self> {
        let id = response.id.with("start of drag");
        let context = &response.ctx;
        if response.dragged_by(PointerButton::Primary) {
            let origin = context.input(|input| input.pointer.press_origin())?;
            context.data_mut(|data| data.insert_temp(id, origin));
        } else if !response.drag_stopped_by(PointerButton::Primary) {
            return None;
        }
        let from = context.data(|data| data.get_temp(id))?;
        let to = response.interact_pointer_pos()?;
        (from != to).then_some(Self { from, to })
    }

    pub(crate) fn by(self) -> Vec2 {
        self.to - self.from
    }
}

/// `now`, or while a button is down, what it was before the press.
pub(crate) fn before_press<T: Clone + Send + Sync + 'static>(ui: &Ui, id: Id, now: T) -> T {
    let id = id.with("before press");
    let is_held = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
    ui.data_mut(|data| {
        let value = data.get_temp(id).filter(|_| is_held).unwrap_or(now);
        data.insert_temp(id, value.clone());
        value
    })
}
