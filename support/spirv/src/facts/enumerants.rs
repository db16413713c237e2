//! Facts about built-in variables, capabilities and rounding modes.

use crate::{BuiltIn, Capability, FPRoundingMode};

families! { BuiltIn:
    /// Whether the variable has one bit for each member of the subgroup.
    is_subgroup_mask { SubgroupEqMask SubgroupGeMask SubgroupGtMask SubgroupLeMask SubgroupLtMask }
}

families! { Capability:
    /// Whether the capability is one of the non-uniform group capabilities of SPIR-V 1.3.
    is_non_uniform {
        GroupNonUniform GroupNonUniformVote GroupNonUniformArithmetic GroupNonUniformBallot
        GroupNonUniformShuffle GroupNonUniformShuffleRelative GroupNonUniformClustered
        GroupNonUniformQuad
    }
}

properties! { FPRoundingMode:
    /// What the mode adds to a function's name, after an underscore: `convert_int_rte`.
    pub fn suffix -> &'static str {
        RTE => "rte";
        RTZ => "rtz";
        RTP => "rtp";
        RTN => "rtn";
    }

    /// The metadata string that names the mode in LLVM's constrained intrinsics.
    pub fn llvm_name -> &'static str {
        RTE => "round.tonearest";
        RTZ => "round.towardzero";
        RTP => "round.upward";
        RTN => "round.downward";
    }
}

impl FPRoundingMode {
    /// The mode with this [`suffix`](Self::suffix).
    pub fn from_suffix(suffix: &str) -> Option<Self> {
        Self::all().find(|mode| mode.suffix() == Some(suffix))
    }

    /// The mode with this [`llvm_name`](Self::llvm_name).
    pub fn from_llvm_name(name: &str) -> Option<Self> {
        Self::all().find(|mode| mode.llvm_name() == Some(name))
    }
}
