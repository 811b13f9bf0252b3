// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1x1x1xi32>
// why: A sort along a dimension that counts from the end crashes the compiler if its result is split.
// report: none found
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["y"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
    %0 = "stablehlo.sort"(%arg0) <{dimension = -3 : i64}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %1 = stablehlo.compare LT, %arg2, %arg1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    }) : (tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    %2 = "sdy.sharding_constraint"(%0) <{sharding = #sdy.sharding<@mesh, [{}, {"y"}, {}]>}> : (tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    return %2 : tensor<1x1x1xi32>
  }
}
