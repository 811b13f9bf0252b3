// target: xla:devices=4
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// expect: dense<[[0x7FC00000, 0.0]]> : tensor<1x2xf32>
// observed: dense<[[0x7F800000, 0.0]]> : tensor<1x2xf32>
// why: A minimum across devices passes over a NaN.
module attributes {mhlo.num_partitions = 4 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main() -> tensor<1x2xf32> {
    %0 = "sdy.manual_computation"() <{in_shardings = #sdy.sharding_per_value<[]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {}]>]>}> ({
      %1 = stablehlo.constant dense<[[0x7FC00000, 0.000000e+00]]> : tensor<1x2xf32>
      %2 = "stablehlo.all_reduce"(%1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1, 2, 3]]> : tensor<1x4xi64>, use_global_device_ids}> ({
      ^bb0(%arg0: tensor<f32>, %arg1: tensor<f32>):
        %3 = stablehlo.minimum %arg0, %arg1 : tensor<f32>
        stablehlo.return %3 : tensor<f32>
      }) : (tensor<1x2xf32>) -> tensor<1x2xf32>
      "sdy.return"(%2) : (tensor<1x2xf32>) -> ()
    }) : () -> tensor<1x2xf32>
    return %0 : tensor<1x2xf32>
  }
}
