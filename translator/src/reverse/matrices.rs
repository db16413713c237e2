//! Products of vectors and matrices, spelled out column by column. A matrix is an array of columns.

use error::Result;
use ir::{Type, TypeKind, Value};
use spirv::Op;

use super::instructions::Step;
use super::{Reverse, invalid};

/// The most columns, and the most rows, of a matrix.
pub const MAX_SIDE: u32 = 16;

#[derive(Clone, Copy)]
enum Shape {
    Scalar,
    Vector(u32),
    /// Columns and rows.
    Matrix(u32, u32),
}

/// The shape of a type that is made of `float`.
fn shape<'c>(ty: Type<'c>, float: Type<'c>) -> Option<Shape> {
    let side =
        |ty: Type<'c>| u32::try_from(ty.len()).ok().filter(|side| (1..=MAX_SIDE).contains(side));
    match ty.kind() {
        TypeKind::Array if ty.element().is_vector() && ty.element().element() == float => {
            Some(Shape::Matrix(side(ty)?, side(ty.element())?))
        }
        _ => (ty.scalar() == float).then(|| ty.lanes().map_or(Shape::Scalar, Shape::Vector)),
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn linear_algebra(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        use Shape::*;
        let [left] = self.values(step.args)?;
        let right = step.args.get(1).map_or(Ok(left), |&id| self.value(id))?;
        let float = left.ty().member(0).unwrap_or(left.ty()).scalar();
        let shapes =
            shape(left.ty(), float).zip(shape(right.ty(), float)).filter(|_| float.is_float());
        let builder = &self.builder;
        let column = |matrix, index| builder.extract_value(matrix, &[index]);
        Ok(match (step.op, shapes) {
            (Op::VectorTimesScalar, Some((Vector(lanes), Scalar))) => {
                builder.fmul(left, self.splat(right, lanes, "")).named("scale")
            }
            (Op::MatrixTimesScalar, Some((Matrix(columns, rows), Scalar))) => {
                let factor = self.splat(right, rows, "");
                self.matrix(float, columns, rows, |index| builder.fmul(column(left, index), factor))
            }
            (Op::MatrixTimesVector, Some((Matrix(columns, _), Vector(lanes))))
                if columns == lanes =>
            {
                self.times_vector(left, right)
            }
            (Op::MatrixTimesMatrix, Some((Matrix(inner, rows), Matrix(columns, lanes))))
                if inner == lanes =>
            {
                self.matrix(float, columns, rows, |index| {
                    self.times_vector(left, column(right, index))
                })
            }
            (Op::VectorTimesMatrix, Some((Vector(lanes), Matrix(columns, rows))))
                if lanes == rows =>
            {
                let element = |index, row| builder.lane(column(right, index), row);
                self.combination(left, columns, |row| {
                    (0..columns).fold(float.vector(columns).poison(), |all, index| {
                        builder.with_lane(all, index, element(index, row))
                    })
                })
            }
            (
                Op::OuterProduct,
                Some((Vector(rows @ ..=MAX_SIDE), Vector(columns @ ..=MAX_SIDE))),
            ) => {
                let factor = |index| self.splat(builder.lane(right, index), rows, ".splat");
                self.matrix(float, columns, rows, |index| builder.fmul(left, factor(index)))
            }
            (Op::Transpose, Some((Matrix(columns, rows), _))) => {
                self.transpose(left, columns, rows)
            }
            _ => {
                return Err(invalid(
                    "the operands must be of one float type, with sides that match",
                ));
            }
        })
    }

    fn splat(&self, scalar: Value<'c>, lanes: u32, name: &str) -> Value<'c> {
        let empty = scalar.ty().vector(lanes).poison();
        let first =
            self.builder.insert_element(empty, scalar, self.cx.i64().zero()).named(".splatinsert");
        self.builder.shuffle(first, empty, &vec![0; lanes as usize]).named(name)
    }

    fn matrix(
        &self,
        float: Type<'c>,
        columns: u32,
        rows: u32,
        column: impl Fn(u32) -> Value<'c>,
    ) -> Value<'c> {
        let empty = float.vector(rows).array(columns.into()).poison();
        (0..columns)
            .fold(empty, |matrix, index| self.builder.insert_value(matrix, column(index), &[index]))
    }

    fn times_vector(&self, matrix: Value<'c>, vector: Value<'c>) -> Value<'c> {
        self.combination(vector, matrix.ty().element().len() as u32, |index| {
            self.builder.extract_value(matrix, &[index])
        })
    }

    /// The sum of vectors of `lanes`, each multiplied by a lane of `factors`.
    fn combination(
        &self,
        factors: Value<'c>,
        lanes: u32,
        term: impl Fn(u32) -> Value<'c>,
    ) -> Value<'c> {
        let (builder, zero) = (&self.builder, factors.ty().element().vector(lanes).zero());
        (0..factors.ty().len() as u32).fold(zero, |sum, index| {
            let factor = self.splat(builder.lane(factors, index), lanes, ".splat");
            builder.fadd(sum, builder.fmul(factor, term(index)))
        })
    }

    fn transpose(&self, matrix: Value<'c>, columns: u32, rows: u32) -> Value<'c> {
        let (builder, float) = (&self.builder, matrix.ty().element().element());
        let old: Vec<_> =
            (0..columns).map(|index| builder.extract_value(matrix, &[index])).collect();
        self.matrix(float, rows, columns, |row| {
            let pair = |a, b| builder.shuffle(a, b, &[row as i32, (rows + row) as i32]);
            match old[..] {
                [a, b] if rows == 2 => pair(a, b),
                [a, b, c, d] if rows == 4 => builder.shuffle(pair(a, b), pair(c, d), &[0, 1, 2, 3]),
                _ => {
                    (0..).zip(&old).fold(float.vector(columns).poison(), |new, (lane, &column)| {
                        builder.insert_element(
                            new,
                            builder.lane(column, row),
                            self.cx.i64().const_int(lane),
                        )
                    })
                }
            }
        })
    }
}
