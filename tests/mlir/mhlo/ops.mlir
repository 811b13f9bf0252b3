// The older spelling of lists, as dense literals.
// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[[0, 0], [1, 4], [3, 6]]> : tensor<3x2xi32>
func.func @main(%x: tensor<2x3xi32>) -> tensor<3x2xi32> {
  %zero = mhlo.constant dense<0> : tensor<i32>
  %t = "mhlo.transpose"(%x) {permutation = dense<[1, 0]> : tensor<2xi64>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %s = "mhlo.slice"(%t) {start_indices = dense<0> : tensor<2xi64>, limit_indices = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} : (tensor<3x2xi32>) -> tensor<2x2xi32>
  %r = "mhlo.pad"(%s, %zero) {edge_padding_low = dense<[1, 0]> : tensor<2xi64>, edge_padding_high = dense<0> : tensor<2xi64>, interior_padding = dense<0> : tensor<2xi64>} : (tensor<2x2xi32>, tensor<i32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// -----
// input: dense<[[1.0, 7.0], [5.0, 2.0]]> : tensor<2x2xf32>
// expect: dense<[false, true]> : tensor<2xi1>
func.func @main(%x: tensor<2x2xf32>) -> tensor<2xi1> {
  %least = mhlo.constant dense<0xFF800000> : tensor<f32>
  %six = mhlo.constant dense<6.0> : tensor<2xf32>
  %top = "mhlo.reduce"(%x, %least) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %m = mhlo.maximum %a, %b : tensor<f32>
    mhlo.return %m : tensor<f32>
  }) {dimensions = dense<0> : tensor<1xi64>} : (tensor<2x2xf32>, tensor<f32>) -> tensor<2xf32>
  %r = "mhlo.compare"(%top, %six) {comparison_direction = #mhlo<comparison_direction GT>} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----
// An op that only mhlo has, on a tensor whose rank is known only at run time.
// input: dense<[[3, -4]]> : tensor<1x2xi8>
// expect: dense<[[-3, 4]]> : tensor<1x2xi8>
func.func @main(%x: tensor<*xi8>) -> tensor<*xi8> {
  %c = mhlo.copy %x : tensor<*xi8>
  %r = mhlo.negate %c : tensor<*xi8>
  return %r : tensor<*xi8>
}

// -----
// has: #mhlo.rng_distribution<NORMAL>
func.func @main() -> tensor<2xf32> {
  %one = mhlo.constant dense<1.0> : tensor<f32>
  %shape = mhlo.constant dense<2> : tensor<1xi64>
  %r = "mhlo.rng"(%one, %one, %shape) {rng_distribution = #mhlo.rng_distribution<NORMAL>} : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----
// error: 'mhlo.transpose' op
func.func @main(%x: tensor<2x3xi32>) -> tensor<3x2xi32> {
  %r = "mhlo.transpose"(%x) {permutation = dense<[1, 1]> : tensor<2xi64>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
