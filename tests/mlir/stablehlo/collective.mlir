// One process reduces with itself alone, and is number 0.
// input: dense<[3, 4]> : tensor<2xi32>
// expect: dense<[3, 4]> : tensor<2xi32>
// expect: dense<0> : tensor<ui32>
func.func @main(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<ui32>) {
  %r = "stablehlo.all_reduce"(%x) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %s = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) {replica_groups = dense<[[0]]> : tensor<1x1xi64>} : (tensor<2xi32>) -> tensor<2xi32>
  %id = stablehlo.replica_id : tensor<ui32>
  return %r, %id : tensor<2xi32>, tensor<ui32>
}

// -----
// A process that nobody sends to gets zeros.
// input: dense<[3, 4]> : tensor<2xi32>
// expect: dense<0> : tensor<2xi32>
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %r = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<> : tensor<0x2xi64>} : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----
// input: dense<[3, 4]> : tensor<2xi32>
// error: more than one process
func.func @main(%x: tensor<2xi32>) -> tensor<4xi32> {
  %r = "stablehlo.all_gather"(%x) {all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----
// error: 'stablehlo.all_gather' op
func.func @main(%x: tensor<2xi32>) -> tensor<4xi32> {
  %r = "stablehlo.all_gather"(%x) {all_gather_dim = 0 : i64, replica_groups = dense<[[0, 0]]> : tensor<1x2xi64>} : (tensor<2xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
