// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<1> : tensor<2xui2>
// expect: dense<1> : tensor<2xui2>
// observed: dense<[1, 0]> : tensor<2xui2>
// why: Integers of 2 bits are garbled on their way between devices.
// report: none found
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<2xui2> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}) -> (tensor<2xui2> {sdy.sharding = #sdy.sharding<@mesh, [{}]>}) {
    return %arg0 : tensor<2xui2>
  }
}
