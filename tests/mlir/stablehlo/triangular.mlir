// input: dense<[[4.0, 2.0], [2.0, 10.0]]> : tensor<2x2xf32>
// expect: dense<[[2.0, 0.0], [1.0, 3.0]]> : tensor<2x2xf32>
// observed: dense<[[2.0, 99.0], [1.0, 3.0000002]]> : tensor<2x2xf32>
// verdict: agree
// sharpness: 0.75
func.func @main(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = stablehlo.cholesky %a, lower = true : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// -----
// input: dense<[[4.0, 2.0], [2.0, 10.0]]> : tensor<2x2xf32>
// observed: dense<[[2.0, 0.0], [1.001, 3.0]]> : tensor<2x2xf32>
// verdict: miscompile
func.func @main(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = stablehlo.cholesky %a, lower = true : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// -----
// input: dense<[[(4.0, 0.0), (2.0, 2.0)], [(2.0, -2.0), (11.0, 0.0)]]> : tensor<2x2xcomplex<f32>>
// expect: dense<[[(2.0, 0.0), (1.0, 1.0)], [(0.0, 0.0), (3.0, 0.0)]]> : tensor<2x2xcomplex<f32>>
func.func @main(%a: tensor<2x2xcomplex<f32>>) -> tensor<2x2xcomplex<f32>> {
  %r = stablehlo.cholesky %a : (tensor<2x2xcomplex<f32>>) -> tensor<2x2xcomplex<f32>>
  return %r : tensor<2x2xcomplex<f32>>
}
// -----
// One matrix of the batch is not positive definite.
// input: dense<[[[4.0]], [[-4.0]]]> : tensor<2x1x1xf32>
// expect: dense<[[[2.0]], [[0x7FC00000]]]> : tensor<2x1x1xf32>
// sharpness: 0.5
func.func @main(%a: tensor<2x1x1xf32>) -> tensor<2x1x1xf32> {
  %r = stablehlo.cholesky %a, lower = true : (tensor<2x1x1xf32>) -> tensor<2x1x1xf32>
  return %r : tensor<2x1x1xf32>
}
// -----
// This one is not symmetric.
// input: dense<[[4.0, -9.0], [2.0, 10.0]]> : tensor<2x2xf32>
// expect: dense<[[2.0, 0.0], [1.0, 3.0]]> : tensor<2x2xf32>
// sharpness: 0
func.func @main(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = stablehlo.cholesky %a, lower = true : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// -----
// error: needs square matrices
func.func @main(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = stablehlo.cholesky %a, lower = true : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// input: dense<[[2.0, 3.0], [1.0, 4.0]]> : tensor<2x2xf32>
// input: dense<[[2.0], [9.0]]> : tensor<2x1xf32>
// expect: dense<[[1.0], [2.0]]> : tensor<2x1xf32>
// sharpness: 1
func.func @main(%a: tensor<2x2xf32>, %b: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false,
      transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}
// -----
// input: dense<[[2.0, 3.0], [1.0, 4.0]]> : tensor<2x2xf32>
// input: dense<[[8.0], [8.0]]> : tensor<2x1xf32>
// expect: dense<[[1.0], [2.0]]> : tensor<2x1xf32>
// sharpness: 1
func.func @main(%a: tensor<2x2xf32>, %b: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = false, unit_diagonal = false,
      transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}
// -----
// input: dense<[[2.0, 3.0], [1.0, 4.0]]> : tensor<2x2xf32>
// input: dense<[[4.0], [8.0]]> : tensor<2x1xf32>
// expect: dense<[[1.0], [2.0]]> : tensor<2x1xf32>
// sharpness: 1
func.func @main(%a: tensor<2x2xf32>, %b: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false,
      transpose_a = #stablehlo<transpose TRANSPOSE>}> : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}
// -----
// input: dense<[[2.0, 3.0], [1.0, 4.0]]> : tensor<2x2xf32>
// input: dense<[[4.0, 8.0]]> : tensor<1x2xf32>
// expect: dense<[[1.0, 2.0]]> : tensor<1x2xf32>
// observed: dense<[[1.0, 2.001]]> : tensor<1x2xf32>
// verdict: miscompile
func.func @main(%a: tensor<2x2xf32>, %b: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = false, lower = true, unit_diagonal = false,
      transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}
// -----
// input: dense<[[2.0, 3.0], [1.0, 4.0]]> : tensor<2x2xf32>
// input: dense<[[7.0, 2.0]]> : tensor<1x2xf32>
// expect: dense<[[1.0, 2.0]]> : tensor<1x2xf32>
// sharpness: 1
func.func @main(%a: tensor<2x2xf32>, %b: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = false, lower = false, unit_diagonal = true,
      transpose_a = #stablehlo<transpose TRANSPOSE>}> : (tensor<2x2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}
// -----
// input: dense<[[(0.0, 2.0)]]> : tensor<1x1xcomplex<f32>>
// input: dense<[[(4.0, 2.0)]]> : tensor<1x1xcomplex<f32>>
// expect: dense<[[(-1.0, 2.0)]]> : tensor<1x1xcomplex<f32>>
// sharpness: 1
func.func @main(%a: tensor<1x1xcomplex<f32>>, %b: tensor<1x1xcomplex<f32>>) -> tensor<1x1xcomplex<f32>> {
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false,
      transpose_a = #stablehlo<transpose ADJOINT>}> : (tensor<1x1xcomplex<f32>>, tensor<1x1xcomplex<f32>>) -> tensor<1x1xcomplex<f32>>
  return %r : tensor<1x1xcomplex<f32>>
}
// -----
// The other triangle is not read.
// input: dense<[[2.0, 0x7FC00000], [1.0, 4.0]]> : tensor<2x2xf32>
// input: dense<[[2.0], [9.0]]> : tensor<2x1xf32>
// expect: dense<[[1.0], [2.0]]> : tensor<2x1xf32>
// sharpness: 1
func.func @main(%a: tensor<2x2xf32>, %b: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false,
      transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}
// -----
// An ill-conditioned system is not sharp.
// input: dense<[[1.0, 0.0], [1.0e6, 1.0]]> : tensor<2x2xf32>
// input: dense<[[1.0], [1000001.0]]> : tensor<2x1xf32>
// expect: dense<[[1.0], [1.0]]> : tensor<2x1xf32>
// sharpness: 0
func.func @main(%a: tensor<2x2xf32>, %b: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false,
      transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}
// -----
// error: needs right-hand sides of the shape [2, ?]
func.func @main(%a: tensor<2x2xf32>, %b: tensor<3x1xf32>) -> tensor<3x1xf32> {
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false,
      transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x2xf32>, tensor<3x1xf32>) -> tensor<3x1xf32>
  return %r : tensor<3x1xf32>
}

// -----

// With a first operand of zero, the logarithm inside atan2 is on its branch cut.
// input: dense<(0.0, 0.0)> : tensor<complex<f32>>
// input: dense<(-1.0, 6.0)> : tensor<complex<f32>>
// observed: dense<(3.1415927, 0.0)> : tensor<complex<f32>>
// verdict: inconclusive
func.func @main(%y: tensor<complex<f32>>, %x: tensor<complex<f32>>) -> tensor<complex<f32>> {
  %0 = stablehlo.atan2 %y, %x : tensor<complex<f32>>
  return %0 : tensor<complex<f32>>
}
