//! The interface as the npm package calls it in WebAssembly: constants, offsets and signatures.

use anyhow::Result;
use cbindgen::Bindings;

use crate::layout::{self, NARROW_POINTER, structs};
use crate::listing::value_of;

/// Bytes of an item of the typed arrays that the package reads memory through.
const WORD: usize = 4;

pub fn of(bindings: &Bindings) -> Result<Vec<String>> {
    let mut lines = vec![
        "// Generated from the C interface by `cargo xtask api --add`. Offsets and sizes count words of four bytes.".into(),
    ];
    for constant in &bindings.constants {
        lines.push(format!(
            "export const {} = {};",
            constant.export_name,
            value_of(constant)
        ));
    }
    for record in structs(bindings) {
        let layout = layout::of_struct(bindings, record, NARROW_POINTER)?;
        let mut entries = vec![format!("WORDS: {}", layout.size / WORD)];
        for (field, offset) in record.fields.iter().zip(layout.offsets) {
            entries.push(format!("{}: {}", field.name, offset / WORD));
        }
        lines.push(format!(
            "export const {} = {{ {} }} as const;",
            record.export_name,
            entries.join(", ")
        ));
    }

    lines.push("export interface Functions {".into());
    for function in &bindings.functions {
        let mut arguments = Vec::new();
        for argument in &function.args {
            // A handle is a struct of one 64-bit number, and is passed as that number.
            let is_wide = layout::of_type(bindings, &argument.ty, NARROW_POINTER)?.size > WORD;
            let name = argument.name.as_deref().unwrap_or_default();
            arguments.push(format!(
                "{name}: {}",
                if is_wide { "bigint" } else { "number" }
            ));
        }
        lines.push(format!(
            "  {}({}): number;",
            function.path.name(),
            arguments.join(", ")
        ));
    }
    lines.push("}".into());
    Ok(lines)
}
