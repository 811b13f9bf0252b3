# A compiler for small dense float programs.
profile: 1
dialect: stablehlo
latitude: relaxed
types: i1, i32, f32
ranks: ..3
sizes: 1..64
elements: ..4096
unsupported: no lowering for * yet
ops: stablehlo.add, stablehlo.multiply, stablehlo.compare, stablehlo.select
ops: stablehlo.reshape, stablehlo.transpose, stablehlo.reduce
ops: stablehlo.tanh, stablehlo.dot_general on f32  # no integer kernels
