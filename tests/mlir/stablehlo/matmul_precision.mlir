// In TF32 the operands round to 1.0009765625 and 2.00390625.
// latitude: relaxed
// input: dense<[[1.001, 2.003]]> : tensor<1x2xf32>
// input: dense<[[1.0], [1.0]]> : tensor<2x1xf32>
// observed: dense<3.0048828125> : tensor<1x1xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x2xf32>, %w: tensor<2x1xf32>) -> tensor<1x1xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// A GPU may round them so,
// latitude: gpu
// input: dense<[[1.001, 2.003]]> : tensor<1x2xf32>
// input: dense<[[1.0], [1.0]]> : tensor<2x1xf32>
// observed: dense<3.0048828125> : tensor<1x1xf32>
// verdict: agree
func.func @main(%x: tensor<1x2xf32>, %w: tensor<2x1xf32>) -> tensor<1x1xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// or truncate them,
// latitude: gpu
// input: dense<[[1.001, 2.003]]> : tensor<1x2xf32>
// input: dense<[[1.0], [1.0]]> : tensor<2x1xf32>
// observed: dense<3.0029296875> : tensor<1x1xf32>
// verdict: agree
func.func @main(%x: tensor<1x2xf32>, %w: tensor<2x1xf32>) -> tensor<1x1xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0], precision = [HIGH, HIGH] : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// but not at the highest precision,
// latitude: gpu
// input: dense<[[1.001, 2.003]]> : tensor<1x2xf32>
// input: dense<[[1.0], [1.0]]> : tensor<2x1xf32>
// observed: dense<3.0048828125> : tensor<1x1xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x2xf32>, %w: tensor<2x1xf32>) -> tensor<1x1xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0], precision = [HIGHEST, HIGHEST] : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// and not to bf16.
// latitude: gpu
// input: dense<[[1.001, 2.003]]> : tensor<1x2xf32>
// input: dense<[[1.0], [1.0]]> : tensor<2x1xf32>
// observed: dense<3.0> : tensor<1x1xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x2xf32>, %w: tensor<2x1xf32>) -> tensor<1x1xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// A TPU may,
// latitude: tpu
// input: dense<[[1.001, 2.003]]> : tensor<1x2xf32>
// input: dense<[[1.0], [1.0]]> : tensor<2x1xf32>
// observed: dense<3.0> : tensor<1x1xf32>
// verdict: agree
func.func @main(%x: tensor<1x2xf32>, %w: tensor<2x1xf32>) -> tensor<1x1xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// but only by default.
// latitude: tpu
// input: dense<[[1.001, 2.003]]> : tensor<1x2xf32>
// input: dense<[[1.0], [1.0]]> : tensor<2x1xf32>
// observed: dense<3.0> : tensor<1x1xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x2xf32>, %w: tensor<2x1xf32>) -> tensor<1x1xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0], precision = [HIGH, HIGH] : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// At HIGH it keeps about 16 bits,
// latitude: tpu
// input: dense<[[1.001, 2.003]]> : tensor<1x2xf32>
// input: dense<[[1.0], [1.0]]> : tensor<2x1xf32>
// observed: dense<3.00402> : tensor<1x1xf32>
// verdict: agree
func.func @main(%x: tensor<1x2xf32>, %w: tensor<2x1xf32>) -> tensor<1x1xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0], precision = [HIGH, HIGH] : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// and at HIGHEST about all.
// latitude: tpu
// input: dense<[[1.001, 2.003]]> : tensor<1x2xf32>
// input: dense<[[1.0], [1.0]]> : tensor<2x1xf32>
// observed: dense<3.00402> : tensor<1x1xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x2xf32>, %w: tensor<2x1xf32>) -> tensor<1x1xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0], precision = [HIGHEST, HIGHEST] : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// Operands that fit bf16 stay exact.
// latitude: tpu
// input: dense<[[1.0, 2.0]]> : tensor<1x2xf32>
// input: dense<[[1.0], [1.0]]> : tensor<2x1xf32>
// observed: dense<3.0000002> : tensor<1x1xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x2xf32>, %w: tensor<2x1xf32>) -> tensor<1x1xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// An algorithm rounds under every latitude,
// latitude: relaxed
// input: dense<[[1.001, 2.003]]> : tensor<1x2xf32>
// input: dense<[[1.0], [1.0]]> : tensor<2x1xf32>
// observed: dense<3.0> : tensor<1x1xf32>
// verdict: agree
func.func @main(%x: tensor<1x2xf32>, %w: tensor<2x1xf32>) -> tensor<1x1xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// and three passes of it lose less.
// latitude: tpu
// input: dense<[[1.001, 2.003]]> : tensor<1x2xf32>
// input: dense<[[1.0], [1.0]]> : tensor<2x1xf32>
// observed: dense<3.0> : tensor<1x1xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x2xf32>, %w: tensor<2x1xf32>) -> tensor<1x1xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// Sums in a narrower type are not bounded.
// latitude: relaxed
// input: dense<[[1.001, 2.003]]> : tensor<1x2xf32>
// input: dense<[[1.0], [1.0]]> : tensor<2x1xf32>
// observed: dense<3.0> : tensor<1x1xf32>
// verdict: inconclusive
func.func @main(%x: tensor<1x2xf32>, %w: tensor<2x1xf32>) -> tensor<1x1xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = bf16, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// A convolution rounds as a dot does.
// latitude: tpu
// input: dense<[[[1.001], [2.003]]]> : tensor<1x2x1xf32>
// input: dense<1.0> : tensor<2x1x1xf32>
// observed: dense<3.0> : tensor<1x1x1xf32>
// verdict: agree
func.func @main(%x: tensor<1x2x1xf32>, %w: tensor<2x1x1xf32>) -> tensor<1x1x1xf32> {
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x1xf32>, tensor<2x1x1xf32>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}

// -----

// A scale may move into an operand: 1.001 in bf16 is 1.
// latitude: tpu
// input: dense<[1.0]> : tensor<1xf32>
// input: dense<1.001> : tensor<f32>
// observed: dense<1.0> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<1xf32>, %s: tensor<f32>) -> tensor<f32> {
  %d = stablehlo.dot %x, %x : (tensor<1xf32>, tensor<1xf32>) -> tensor<f32>
  %r = stablehlo.multiply %d, %s : tensor<f32>
  return %r : tensor<f32>
}
