//! Products of vectors and matrices, spelled out column by column. A matrix is an array of columns.
//!
//! Compatibility: the order of the instructions and the names of their values are those that the
//! Khronos tests vector_times_scalar.spt and matrix_times_*.spt look for.

use error::Result;
use ir::{Type, TypeKind, Value};
use spirv::{Id, Op};

use super::instructions::Step;
use super::{Reverse, invalid};

/// The most columns, and the most rows, of a matrix.
pub const MAX_SIDE: u32 = 16;

#[derive(Clone, Copy)]
enum Shape {
    Scalar,
    Vector(u32),
    Matrix { columns: u32, rows: u32 },
}

impl Shape {
    /// The shape of a type, if it is made of `float`.
    fn of<'c>(ty: Type<'c>, float: Type<'c>) -> Option<Self> {
        let side =
            |ty: Type<'c>| (1..=MAX_SIDE.into()).contains(&ty.len()).then(|| ty.len() as u32);
        if !float.is_float() {
            None
        } else if ty.kind() == TypeKind::Array {
            let column = ty.element();
            if !column.is_vector() || column.element() != float {
                return None;
            }
            Some(Self::Matrix { columns: side(ty)?, rows: side(column)? })
        } else if ty.scalar() == float {
            Some(ty.lanes().map_or(Self::Scalar, Self::Vector))
        } else {
            None
        }
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn linear_algebra(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        use Shape::{Matrix, Scalar, Vector};
        let [left] = self.operands(step.args)?;
        // A transpose has one operand.
        let right = match step.args.get(1) {
            Some(&id) => self.value(Id(id))?,
            None => left,
        };
        let float = left.ty().member(0).unwrap_or(left.ty()).scalar();
        let builder = &self.builder;
        Ok(match (step.op, Shape::of(left.ty(), float), Shape::of(right.ty(), float)) {
            (Op::VectorTimesScalar, Some(Vector(lanes)), Some(Scalar)) => {
                builder.fmul(left, self.splat(right, lanes, "")).named("scale")
            }
            (Op::MatrixTimesScalar, Some(Matrix { columns, rows }), Some(Scalar)) => {
                let factor = self.splat(right, rows, "");
                self.matrix(float, columns, rows, |index| {
                    builder.fmul(self.column(left, index), factor)
                })
            }
            (Op::MatrixTimesVector, Some(Matrix { columns, .. }), Some(Vector(lanes)))
                if columns == lanes =>
            {
                self.matrix_times_vector(left, right)
            }
            (
                Op::MatrixTimesMatrix,
                Some(Matrix { columns: left_columns, rows }),
                Some(Matrix { columns, rows: right_rows }),
            ) if left_columns == right_rows => self.matrix(float, columns, rows, |index| {
                self.matrix_times_vector(left, self.column(right, index))
            }),
            (Op::VectorTimesMatrix, Some(Vector(lanes)), Some(Matrix { columns, rows }))
                if lanes == rows =>
            {
                self.linear_combination(left, columns, |index| self.row(right, index))
            }
            (Op::OuterProduct, Some(Vector(rows)), Some(Vector(columns)))
                if rows.max(columns) <= MAX_SIDE =>
            {
                self.matrix(float, columns, rows, |index| {
                    builder.fmul(left, self.splat(builder.lane(right, index), rows, ".splat"))
                })
            }
            (Op::Transpose, Some(Matrix { columns, rows }), Some(_)) => {
                self.transpose(left, columns, rows)
            }
            _ => {
                let rule = "the operands must be of one float type, with sides that match";
                return Err(invalid(rule));
            }
        })
    }

    fn splat(&self, scalar: Value<'c>, lanes: u32, name: &str) -> Value<'c> {
        let empty = scalar.ty().vector(lanes).poison();
        let first = self.builder.insert_element(empty, scalar, self.cx.i64().zero());
        self.builder
            .shuffle(first.named(".splatinsert"), empty, &vec![0; lanes as usize])
            .named(name)
    }

    fn column(&self, matrix: Value<'c>, index: u32) -> Value<'c> {
        self.builder.extract_value(matrix, &[index])
    }

    fn row(&self, matrix: Value<'c>, index: u32) -> Value<'c> {
        let columns = matrix.ty().len() as u32;
        let mut row = matrix.ty().element().element().vector(columns).poison();
        for column in 0..columns {
            let element = self.builder.lane(self.column(matrix, column), index);
            row = self.builder.with_lane(row, column, element);
        }
        row
    }

    /// The matrix of the columns that `make_column` builds.
    fn matrix(
        &self,
        float: Type<'c>,
        columns: u32,
        rows: u32,
        make_column: impl Fn(u32) -> Value<'c>,
    ) -> Value<'c> {
        let mut matrix = float.vector(rows).array(columns.into()).poison();
        for index in 0..columns {
            matrix = self.builder.insert_value(matrix, make_column(index), &[index]);
        }
        matrix
    }

    fn matrix_times_vector(&self, matrix: Value<'c>, vector: Value<'c>) -> Value<'c> {
        let rows = matrix.ty().element().len() as u32;
        self.linear_combination(vector, rows, |index| self.column(matrix, index))
    }

    /// The sum of vectors of `lanes`, each multiplied by a lane of `factors`.
    fn linear_combination(
        &self,
        factors: Value<'c>,
        lanes: u32,
        make_vector: impl Fn(u32) -> Value<'c>,
    ) -> Value<'c> {
        let builder = &self.builder;
        let mut sum = factors.ty().element().vector(lanes).zero();
        for index in 0..factors.ty().len() as u32 {
            let factor = self.splat(builder.lane(factors, index), lanes, ".splat");
            sum = builder.fadd(sum, builder.fmul(factor, make_vector(index)));
        }
        sum
    }

    fn transpose(&self, matrix: Value<'c>, columns: u32, rows: u32) -> Value<'c> {
        let builder = &self.builder;
        let float = matrix.ty().element().element();
        let old: Vec<_> = (0..columns).map(|index| self.column(matrix, index)).collect();
        self.matrix(float, rows, columns, |row| {
            let pair = |a, b| builder.shuffle(a, b, &[row as i32, (rows + row) as i32]);
            match old[..] {
                // Compatibility: the Khronos test matrix_transpose.spt looks for shuffles at the
                // sizes 2x2 and 4x4, and for single lanes at any other.
                [a, b] if rows == 2 => pair(a, b),
                [a, b, c, d] if rows == 4 => builder.shuffle(pair(a, b), pair(c, d), &[0, 1, 2, 3]),
                _ => {
                    let mut new = float.vector(columns).poison();
                    for (lane, &column) in (0..).zip(&old) {
                        let element = builder.lane(column, row);
                        new = builder.insert_element(new, element, self.cx.i64().const_int(lane));
                    }
                    new
                }
            }
        })
    }
}
