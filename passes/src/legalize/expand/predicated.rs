//! The `vp.*` intrinsics. Their last arguments are a mask and a length; the lanes that those turn
//! off are poison, so most need only the plain operation.

use ir::{FloatPredicate, IntPredicate, Opcode, Value};

use super::Rule::{Replace, ReplaceVoid};
use super::masked::{self, Spacing};
use super::reductions::Reduction;
use super::{Rule, Site};

pub fn rule(call: Value<'_>, name: &str) -> Option<Rule> {
    Some(match name {
        "vp.load" | "vp.store" if !masked::lanes_have_addresses(call) => return None,
        "vp.load" => Replace(|site| load(site, Spacing::Contiguous)),
        "vp.gather" => Replace(|site| load(site, Spacing::Scattered)),
        "experimental.vp.strided.load" => Replace(|site| load(site, Spacing::Strided)),
        "vp.store" => ReplaceVoid(|site| store(site, Spacing::Contiguous)),
        "vp.scatter" => ReplaceVoid(|site| store(site, Spacing::Scattered)),
        "experimental.vp.strided.store" => ReplaceVoid(|site| store(site, Spacing::Strided)),
        "vp.select" | "vp.merge" => Replace(select),
        "vp.cttz.elts" => Replace(count_trailing_zero_lanes),
        "vp.icmp" => Replace(compare_integers),
        "vp.fcmp" => Replace(compare_floats),
        _ if Reduction::of_predicated(name).is_some() => Replace(reduce),
        _ if Unpredicated::of(name).is_some() => Replace(drop_predicate),
        _ => return None,
    })
}

/// What a `vp.*` intrinsic does to its active lanes.
#[derive(Clone, Copy)]
enum Unpredicated {
    Binary(Opcode),
    /// A binary operation that must not see a zero divisor in a lane that is turned off.
    Division(Opcode),
    Cast(Opcode),
    Negation,
    Intrinsic(&'static str),
}

impl Unpredicated {
    fn of(name: &str) -> Option<Self> {
        use Unpredicated::*;
        Some(match name {
            "vp.add" => Binary(Opcode::Add),
            "vp.sub" => Binary(Opcode::Sub),
            "vp.mul" => Binary(Opcode::Mul),
            "vp.shl" => Binary(Opcode::Shl),
            "vp.lshr" => Binary(Opcode::LShr),
            "vp.ashr" => Binary(Opcode::AShr),
            "vp.and" => Binary(Opcode::And),
            "vp.or" => Binary(Opcode::Or),
            "vp.xor" => Binary(Opcode::Xor),
            "vp.fadd" => Binary(Opcode::FAdd),
            "vp.fsub" => Binary(Opcode::FSub),
            "vp.fmul" => Binary(Opcode::FMul),
            "vp.fdiv" => Binary(Opcode::FDiv),
            "vp.frem" => Binary(Opcode::FRem),
            "vp.udiv" => Division(Opcode::UDiv),
            "vp.sdiv" => Division(Opcode::SDiv),
            "vp.urem" => Division(Opcode::URem),
            "vp.srem" => Division(Opcode::SRem),
            "vp.trunc" => Cast(Opcode::Trunc),
            "vp.zext" => Cast(Opcode::ZExt),
            "vp.sext" => Cast(Opcode::SExt),
            "vp.fptrunc" => Cast(Opcode::FPTrunc),
            "vp.fpext" => Cast(Opcode::FPExt),
            "vp.fptoui" => Cast(Opcode::FPToUI),
            "vp.fptosi" => Cast(Opcode::FPToSI),
            "vp.uitofp" => Cast(Opcode::UIToFP),
            "vp.sitofp" => Cast(Opcode::SIToFP),
            "vp.ptrtoint" => Cast(Opcode::PtrToInt),
            "vp.inttoptr" => Cast(Opcode::IntToPtr),
            "vp.fneg" => Negation,
            "vp.roundtozero" => Intrinsic("trunc"),
            _ => {
                let plain = name.strip_prefix("vp.")?;
                Intrinsic(SAME_NAME.iter().find(|&&known| known == plain)?)
            }
        })
    }
}

/// The intrinsics whose predicated form has the same name behind `vp.`.
#[rustfmt::skip]
const SAME_NAME: &[&str] = &[
    "abs", "smin", "smax", "umin", "umax", "sadd.sat", "ssub.sat", "uadd.sat", "usub.sat",
    "bitreverse", "bswap", "ctlz", "cttz", "ctpop", "fshl", "fshr",
    "fabs", "copysign", "sqrt", "fma", "fmuladd", "is.fpclass",
    "minnum", "maxnum", "minimum", "maximum",
    "ceil", "floor", "round", "roundeven", "rint", "nearbyint", "lrint", "llrint",
];

/// Turns off the lanes of a mask from the length on.
fn within_length<'c>(site: &Site<'_, 'c>, mask: Value<'c>) -> Value<'c> {
    let length = site.arg_from_end(0);
    let below = site.intrinsic("get.active.lane.mask", mask.ty(), &[length.ty().zero(), length]);
    site.select(below, mask, mask.ty().zero())
}

/// The lanes that both the mask and the length leave on.
fn active_lanes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    within_length(site, site.arg_from_end(1))
}

fn load<'c>(site: &Site<'_, 'c>, spacing: Spacing) -> Value<'c> {
    masked::load_lanes(site, spacing, active_lanes(site), site.ty().poison())
}

fn store(site: &Site<'_, '_>, spacing: Spacing) {
    masked::store_lanes(site, spacing, active_lanes(site));
}

fn select<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [condition, yes, no] = site.args();
    site.select(within_length(site, condition), yes, no)
}

fn drop_predicate<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let operation = Unpredicated::of(site.intrinsic_name()).expect("`rule` has found it");
    let ty = site.ty();
    let result = match operation {
        Unpredicated::Binary(opcode) => site.binary(opcode, site.arg(0), site.arg(1)),
        Unpredicated::Division(opcode) => {
            let divisor = site.select(active_lanes(site), site.arg(1), ty.const_int(1));
            site.binary(opcode, site.arg(0), divisor)
        }
        Unpredicated::Cast(opcode) => site.unfolded(|| site.cast(opcode, site.arg(0), ty)),
        Unpredicated::Negation => site.fneg(site.arg(0)),
        Unpredicated::Intrinsic(name) => {
            let mut args = site.inputs();
            // The mask and the length go.
            args.truncate(args.len() - 2);
            site.intrinsic(name, ty, &args)
        }
    };
    result.copy_flags(site.instruction)
}

fn compare_integers<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    use IntPredicate::*;
    let [left, right, predicate] = site.args();
    let predicate = match &*predicate.to_metadata().as_string().unwrap_or_default() {
        "eq" => Eq,
        "ne" => Ne,
        "ugt" => Ugt,
        "uge" => Uge,
        "ult" => Ult,
        "ule" => Ule,
        "sgt" => Sgt,
        "sge" => Sge,
        "slt" => Slt,
        "sle" => Sle,
        _ => unreachable!("the verifier has checked the predicate"),
    };
    site.icmp(predicate, left, right)
}

fn compare_floats<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [left, right, predicate] = site.args();
    let name = predicate.to_metadata().as_string().unwrap_or_default();
    let predicate = float_predicate(&name).expect("the verifier has checked the predicate");
    site.fcmp(predicate, left, right)
}

/// The predicate that an intrinsic names with a metadata string, such as `!"oeq"`.
fn float_predicate(name: &str) -> Option<FloatPredicate> {
    use FloatPredicate::*;
    let all = [Oeq, Ogt, Oge, Olt, Ole, One, Ord, Uno, Ueq, Ugt, Uge, Ult, Ule, Une];
    all.into_iter().find(|predicate| predicate.name() == name)
}

fn reduce<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let reduction = Reduction::of_predicated(site.intrinsic_name()).expect("`rule` has found it");
    let [mut total, vector] = site.args();
    let lanes = site.lanes(vector);
    for (lane, is_active) in lanes.into_iter().zip(site.lanes(active_lanes(site))) {
        total = site.select(is_active, reduction.combine(site, total, lane), total);
    }
    total
}

fn count_trailing_zero_lanes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [vector, zero_is_poison, mask, length] = site.args();
    let counted = site.select(active_lanes(site), site.is_nonzero(vector), mask.ty().zero());
    let count = site.intrinsic("experimental.cttz.elts", length.ty(), &[counted, zero_is_poison]);
    site.resize(site.select_by(IntPredicate::Ult, count, length), site.ty(), false)
}
