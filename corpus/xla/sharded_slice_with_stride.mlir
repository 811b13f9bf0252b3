// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<[[[1, 2]]]> : tensor<1x1x2xi32>
// expect: dense<2> : tensor<1x1x1xi32>
// observed: dense<1> : tensor<1x1x1xi32>
// why: A strided slice of a split dimension is taken from the wrong place.
// report: none found
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["y"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<1x1x2xi32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {"y"}]>}) -> tensor<1x1x1xi32> {
    %0 = stablehlo.slice %arg0 [0:1, 0:1, 1:2:3] : (tensor<1x1x2xi32>) -> tensor<1x1x1xi32>
    return %0 : tensor<1x1x1xi32>
  }
}
