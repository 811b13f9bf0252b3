// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<false> : tensor<i1>
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<1xi32>
// why: Two branches that constrain their results differently fail XLA's own verifier.
// report: none found
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["y"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<1xi32>, %arg2: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "stablehlo.if"(%arg0) ({
      %1 = "sdy.sharding_constraint"(%arg1) <{sharding = #sdy.sharding<@mesh, [{"y"}]>}> : (tensor<1xi32>) -> tensor<1xi32>
      stablehlo.return %1 : tensor<1xi32>
    }, {
      %2 = "sdy.sharding_constraint"(%arg2) <{sharding = #sdy.sharding<@mesh, [{}]>}> : (tensor<1xi32>) -> tensor<1xi32>
      stablehlo.return %2 : tensor<1xi32>
    }) : (tensor<i1>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
