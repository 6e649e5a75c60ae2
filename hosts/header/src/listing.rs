//! A line for each thing that a program, compiled or not, can depend on. A field has its place, so that one can be added only at the end.

use cbindgen::Bindings;
use cbindgen::ir::{Constant, ItemContainer, Literal, Type};

use crate::layout::{can_grow, structs};

pub fn of(bindings: &Bindings) -> Vec<String> {
    let mut lines = Vec::new();
    for constant in &bindings.constants {
        lines.push(format!(
            "#define {} {}",
            constant.export_name,
            value_of(constant)
        ));
    }
    for item in &bindings.items {
        if let ItemContainer::Typedef(alias) = item {
            lines.push(format!(
                "typedef {}: {}",
                alias.export_name,
                spell(&alias.aliased)
            ));
        }
    }
    for record in structs(bindings) {
        let name = &record.export_name;
        if !can_grow(record) {
            lines.push(format!("struct {name} has {} fields", record.fields.len()));
        }
        for (index, field) in record.fields.iter().enumerate() {
            lines.push(format!(
                "struct {name} field {index:02} {}: {}",
                field.name,
                spell(&field.ty)
            ));
        }
    }
    for function in &bindings.functions {
        let arguments = function.args.iter().map(|argument| &argument.ty);
        lines.push(format!(
            "{}{}",
            function.path.name(),
            signature(arguments, &function.ret)
        ));
    }
    lines
}

pub fn value_of(constant: &Constant) -> String {
    match &constant.value {
        Literal::Expr(text) => text.clone(),
        other => format!("{other:?}"),
    }
}

fn signature<'a>(arguments: impl Iterator<Item = &'a Type>, result: &Type) -> String {
    let arguments: Vec<_> = arguments.map(spell).collect();
    format!("({}) -> {}", arguments.join(", "), spell(result))
}

fn spell(given: &Type) -> String {
    match given {
        Type::Ptr {
            ty, is_const: true, ..
        } => format!("*const {}", spell(ty)),
        Type::Ptr { ty, .. } => format!("*{}", spell(ty)),
        Type::Path(path) => path.export_name().into(),
        Type::Primitive(primitive) => primitive.to_repr_rust().into(),
        Type::Array(item, count) => format!("{}[{}]", spell(item), count.as_str()),
        Type::FuncPtr { ret, args, .. } => {
            signature(args.iter().map(|(_, argument)| argument), ret)
        }
    }
}
