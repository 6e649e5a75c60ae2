//! Where C puts the fields of the interface's structs.

use anyhow::{Result, bail, ensure};
use cbindgen::Bindings;
use cbindgen::ir::{IntKind, ItemContainer, PrimitiveType, Struct, Type};

/// Bytes of a pointer in WebAssembly.
pub const NARROW_POINTER: usize = 4;
const WIDE_POINTER: usize = 8;

/// All are bytes.
pub struct Layout {
    pub size: usize,
    alignment: usize,
    /// Of each field, if it is a struct's.
    pub offsets: Vec<usize>,
    /// After the last field.
    tail_padding: usize,
}

impl Layout {
    fn scalar(size: usize) -> Self {
        Self {
            size,
            alignment: size,
            offsets: Vec::new(),
            tail_padding: 0,
        }
    }
}

pub fn structs(bindings: &Bindings) -> impl Iterator<Item = &Struct> {
    bindings.items.iter().filter_map(|item| match item {
        ItemContainer::Struct(found) => Some(found),
        _ => None,
    })
}

pub fn can_grow(record: &Struct) -> bool {
    record
        .fields
        .first()
        .is_some_and(|field| field.name == "size")
}

/// A field that was added later would lie in the padding at an older struct's end, which may hold anything.
pub fn check_growth(bindings: &Bindings) -> Result<()> {
    for record in structs(bindings).filter(|record| can_grow(record)) {
        for pointer in [NARROW_POINTER, WIDE_POINTER] {
            let padding = of_struct(bindings, record, pointer)?.tail_padding;
            let name = &record.export_name;
            ensure!(
                padding == 0,
                "{name} ends in {padding} bytes of padding with pointers of {pointer} bytes"
            );
        }
    }
    Ok(())
}

pub fn of_struct(bindings: &Bindings, record: &Struct, pointer: usize) -> Result<Layout> {
    let mut offsets = Vec::new();
    let mut end = 0_usize;
    let mut alignment = 1;
    for field in &record.fields {
        let field = of_type(bindings, &field.ty, pointer)?;
        let offset = end.next_multiple_of(field.alignment);
        offsets.push(offset);
        end = offset + field.size;
        alignment = alignment.max(field.alignment);
    }
    let size = end.next_multiple_of(alignment);
    Ok(Layout {
        size,
        alignment,
        offsets,
        tail_padding: size - end,
    })
}

pub fn of_type(bindings: &Bindings, given: &Type, pointer: usize) -> Result<Layout> {
    match given {
        Type::Ptr { .. } | Type::FuncPtr { .. } => Ok(Layout::scalar(pointer)),
        Type::Primitive(PrimitiveType::Float) => Ok(Layout::scalar(4)),
        Type::Primitive(PrimitiveType::Integer { kind, .. }) => match kind {
            IntKind::B32 => Ok(Layout::scalar(4)),
            IntKind::B64 => Ok(Layout::scalar(8)),
            IntKind::Size => Ok(Layout::scalar(pointer)),
            _ => bail!("the interface doesn't use {kind:?}"),
        },
        Type::Array(item, count) => {
            let item = of_type(bindings, item, pointer)?;
            let count: usize = count.as_str().parse()?;
            Ok(Layout {
                size: item.size * count,
                ..item
            })
        }
        Type::Path(path) => {
            let named = bindings
                .items
                .iter()
                .find(|item| item.deref().export_name() == path.export_name());
            match named {
                Some(ItemContainer::Struct(record)) => of_struct(bindings, record, pointer),
                Some(ItemContainer::Typedef(alias)) => of_type(bindings, &alias.aliased, pointer),
                _ => bail!("{} has no layout", path.export_name()),
            }
        }
        Type::Primitive(other) => bail!("the interface doesn't use {other:?}"),
    }
}
