//! What the names of the opcodes of `SPV_INTEL_device_side_avc_motion_estimation` say of their
//! types. A name is a stage of three letters and an action: `SubgroupAvc` `Ime` `Initialize` `INTEL`.

use spirv::Op;

/// The stage and the action, if the opcode is one of the extension's instructions.
pub fn stem(op: Op) -> Option<&'static str> {
    op.name()?.strip_prefix("SubgroupAvc")?.strip_suffix("INTEL")
}

/// The opcode that declares the handle which an instruction returns.
pub fn result(op: Op) -> Option<Op> {
    let (stage, action) = stem(op)?.split_at(3);
    let references =
        ["SingleReference", "DualReference"].into_iter().find(|kind| action.contains(kind));
    let starts = |verbs: &[&str]| verbs.iter().any(|verb| action.starts_with(verb));
    let kind = match action.strip_prefix("ConvertTo") {
        Some(kind) => kind.to_owned(),
        None if matches!(stage, "Fme" | "Bme") => "RefPayload".to_owned(),
        None if starts(&["Initialize", "Set", "Configure"]) => format!("{stage}Payload"),
        None if starts(&["Evaluate"]) && action.ends_with("out") => {
            format!("ImeResult{}Streamout", references?)
        }
        None if starts(&["Evaluate", "Strip"]) => format!("{stage}Result"),
        None if action.ends_with("Streamin") => format!("Ime{}Streamin", references?),
        None => return None,
    };
    Op::from_name(&format!("TypeAvc{kind}INTEL"))
}
