// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<i32>
// why: The compiler aborts on an associative scan whose body gives a constant.
// report: none found
module attributes {mhlo.num_partitions = 4 : i32} {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<i32>) -> tensor<1xi32> {
    %0:2 = chlo.scan(%arg0) inits (%arg1) dimension=0 attributes {is_associative = true} {
    ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
      %1 = stablehlo.constant dense<0> : tensor<i32>
      stablehlo.return %1, %1 : tensor<i32>, tensor<i32>
    } : (tensor<1xi32>, tensor<i32>) -> (tensor<1xi32>, tensor<i32>)
    return %0#0 : tensor<1xi32>
  }
}
