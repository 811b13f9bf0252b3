// target: xla
// versions: reproduces on jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<1xi32>
// reason: the worker ended with signal 6 (Aborted): Check failed: operand_maps.size() == 1 (0 vs. 1)
// why: An associative scan of one element fails a check.
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<1xi32>) -> tensor<1xi32> {
    %0:2 = chlo.scan(%arg1) inits (%arg0) dimension=0 attributes {is_associative = true} {
    ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
      %1 = stablehlo.maximum %arg2, %arg3 : tensor<i32>
      stablehlo.return %1, %1 : tensor<i32>, tensor<i32>
    } : (tensor<1xi32>, tensor<i32>) -> (tensor<1xi32>, tensor<i32>)
    return %0#0 : tensor<1xi32>
  }
}
