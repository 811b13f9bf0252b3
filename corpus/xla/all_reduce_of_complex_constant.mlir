// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: crash
// why: The compiler aborts on a sum of a complex constant across devices.
// report: none found
module attributes {mhlo.num_partitions = 4 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main() -> tensor<1x2x4x1xcomplex<f64>> {
    %0 = "sdy.manual_computation"() <{in_shardings = #sdy.sharding_per_value<[]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {"x"}, {"y"}, {}]>]>}> ({
      %1 = stablehlo.constant dense<(0.000000e+00, 0.000000e+00)> : tensor<1x1x2xcomplex<f64>>
      %2 = "stablehlo.all_reduce"(%1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @mesh, axes = [#stablehlo.axis_ref<name = "x">, #stablehlo.axis_ref<name = "y">]>, use_global_device_ids}> ({
      ^bb0(%arg0: tensor<complex<f64>>, %arg1: tensor<complex<f64>>):
        %3 = stablehlo.add %arg0, %arg1 : tensor<complex<f64>>
        stablehlo.return %3 : tensor<complex<f64>>
      }) : (tensor<1x1x2xcomplex<f64>>) -> tensor<1x1x2xcomplex<f64>>
      %4 = stablehlo.broadcast_in_dim %2, dims = [0, 1, 2] : (tensor<1x1x2xcomplex<f64>>) -> tensor<1x1x2x1xcomplex<f64>>
      "sdy.return"(%4) : (tensor<1x1x2x1xcomplex<f64>>) -> ()
    }) : () -> tensor<1x2x4x1xcomplex<f64>>
    return %0 : tensor<1x2x4x1xcomplex<f64>>
  }
}
