// target: xla:devices=4
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1x15xi32>
// input: dense<0> : tensor<1x35xi32>
// input: dense<0> : tensor<i32>
// why: With interior padding and a result that is split unevenly, a tile gets the wrong size.
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<1x15xi32>, %arg1: tensor<1x35xi32>, %arg2: tensor<i32>) -> tensor<1x35xi32> {
    %0 = stablehlo.pad %arg0, %arg2, low = [0, 6], high = [0, 0], interior = [0, 1] : (tensor<1x15xi32>, tensor<i32>) -> tensor<1x35xi32>
    %1 = "sdy.sharding_constraint"(%arg1) <{sharding = #sdy.sharding<@mesh, [{}, {"x"}]>}> : (tensor<1x35xi32>) -> tensor<1x35xi32>
    %2 = stablehlo.add %0, %1 : tensor<1x35xi32>
    return %2 : tensor<1x35xi32>
  }
}
