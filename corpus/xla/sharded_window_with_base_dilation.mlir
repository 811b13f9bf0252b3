// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<1> : tensor<1x2xi32>
// input: dense<0> : tensor<i32>
// expect: dense<[[1, 0, 0, 1]]> : tensor<1x4xi32>
// observed: dense<1> : tensor<1x4xi32>
// why: With base dilation and a result that is split, an element shows where a hole should.
// report: none found
module attributes {mhlo.num_partitions = 4 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=4]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<1x2xi32>, %arg1: tensor<i32>) -> (tensor<1x4xi32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"x"}]>}) {
    %0 = "stablehlo.reduce_window"(%arg0, %arg1) <{base_dilations = array<i64: 1, 3>, window_dimensions = array<i64: 1, 1>}> ({
    ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
      stablehlo.return %arg3 : tensor<i32>
    }) : (tensor<1x2xi32>, tensor<i32>) -> tensor<1x4xi32>
    return %0 : tensor<1x4xi32>
  }
}
