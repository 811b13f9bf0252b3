// A result that is eleven times too large.
// input: dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
// expect: dense<[4.0, 6.0]> : tensor<2xf32>
// observed: dense<[44.0, 66.0]> : tensor<2xf32>
// verdict: miscompile
// has: manual_axes = #sdy<manual_axes{"x"}>
sdy.mesh @mesh = <["x"=2]>
func.func @main(%a: tensor<4xf32>) -> tensor<2xf32> {
  %r = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{}]>] manual_axes={"x"} (%x: tensor<2xf32>) {
    %y = "stablehlo.all_reduce"(%x) ({
    ^bb0(%p: tensor<f32>, %q: tensor<f32>):
      %s = stablehlo.add %p, %q : tensor<f32>
      stablehlo.return %s : tensor<f32>
    }) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, use_global_device_ids, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
    sdy.return %y : tensor<2xf32>
  } : (tensor<4xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// A sum may be regrouped: (1e8 + -1e8) + (1 + 1), where the order given has 1.
// input: dense<[1.0e8, 1.0, -1.0e8, 1.0]> : tensor<4xf32>
// expect: dense<1.0> : tensor<1xf32>
// observed: dense<2.0> : tensor<1xf32>
// verdict: inconclusive
sdy.mesh @mesh = <["x"=4]>
func.func @main(%a: tensor<4xf32>) -> tensor<1xf32> {
  %r = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{}]>] manual_axes={"x"} (%x: tensor<1xf32>) {
    %y = "stablehlo.all_reduce"(%x) ({
    ^bb0(%p: tensor<f32>, %q: tensor<f32>):
      %s = stablehlo.add %p, %q : tensor<f32>
      stablehlo.return %s : tensor<f32>
    }) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, use_global_device_ids, replica_groups = dense<[[0, 1, 2, 3]]> : tensor<1x4xi64>} : (tensor<1xf32>) -> tensor<1xf32>
    sdy.return %y : tensor<1xf32>
  } : (tensor<4xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// Axes split a dimension from the major to the minor, and the mesh says which device is where.
// input: dense<[1, 2, 3, 4]> : tensor<4xi32>
// expect: dense<[3, 1, 0, 2]> : tensor<4xi32>
sdy.mesh @mesh = <["x"=2, "y"=2], device_ids=[3, 0, 1, 2]>
func.func @main(%a: tensor<4xi32>) -> tensor<4xi32> {
  %r = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x", "y"}]>] out_shardings=[<@mesh, [{"y", "x"}]>] manual_axes={"x", "y"} (%x: tensor<1xi32>) {
    %id = stablehlo.partition_id : tensor<ui32>
    %own = stablehlo.convert %id : (tensor<ui32>) -> tensor<i32>
    %y = stablehlo.reshape %own : (tensor<i32>) -> tensor<1xi32>
    sdy.return %y : tensor<1xi32>
  } : (tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// Groups lie along axes in the order that they are named.
// input: dense<[1, 2, 3, 4]> : tensor<4xi32>
// expect: dense<[1, 3, 2, 4]> : tensor<4xi32>
sdy.mesh @mesh = <["x"=2, "y"=2]>
func.func @main(%a: tensor<4xi32>) -> tensor<4xi32> {
  %r = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x", "y"}]>] out_shardings=[<@mesh, [{}]>] manual_axes={"x", "y"} (%x: tensor<1xi32>) {
    %y = "stablehlo.all_gather"(%x) {all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, use_global_device_ids, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @mesh, axes = [#stablehlo.axis_ref<name = "y">, #stablehlo.axis_ref<name = "x">]>} : (tensor<1xi32>) -> tensor<4xi32>
    sdy.return %y : tensor<4xi32>
  } : (tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// Or along a factor of one.
// input: dense<[1, 2, 3, 4]> : tensor<4xi32>
// expect: dense<[4, 6, 4, 6]> : tensor<4xi32>
sdy.mesh @mesh = <["x"=4]>
func.func @main(%a: tensor<4xi32>) -> tensor<4xi32> {
  %r = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"} (%x: tensor<1xi32>) {
    %y = "stablehlo.all_reduce"(%x) ({
    ^bb0(%p: tensor<i32>, %q: tensor<i32>):
      %s = stablehlo.add %p, %q : tensor<i32>
      stablehlo.return %s : tensor<i32>
    }) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, use_global_device_ids, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @mesh, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>} : (tensor<1xi32>) -> tensor<1xi32>
    sdy.return %y : tensor<1xi32>
  } : (tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// An axis that is not manual splits nothing, until a computation inside makes it so.
// input: dense<[1, 2, 3, 4]> : tensor<4xi32>
// expect: dense<[1, 3, 5, 7]> : tensor<4xi32>
sdy.mesh @mesh = <["x"=2, "y"=2]>
func.func @main(%a: tensor<4xi32>) -> tensor<4xi32> {
  %r = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x", "y", ?}]>] out_shardings=[<@mesh, [{"x", ?}]>] manual_axes={"x"} (%x: tensor<2xi32>) {
    %y = sdy.manual_computation(%x) in_shardings=[<@mesh, [{"y"}]>] out_shardings=[<@mesh, [{"y"}]>] manual_axes={"y"} (%z: tensor<1xi32>) {
      %id = stablehlo.partition_id : tensor<ui32>
      %own = stablehlo.convert %id : (tensor<ui32>) -> tensor<i32>
      %row = stablehlo.reshape %own : (tensor<i32>) -> tensor<1xi32>
      %sum = stablehlo.add %z, %row : tensor<1xi32>
      sdy.return %sum : tensor<1xi32>
    } : (tensor<2xi32>) -> tensor<2xi32>
    sdy.return %y : tensor<2xi32>
  } : (tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// A result that is said to be replicated, and is not, may be that of any device,
// input: dense<[1, 2, 3, 4]> : tensor<4xi32>
// observed: dense<[3, 4]> : tensor<2xi32>
// verdict: inconclusive
sdy.mesh @mesh = <["x"=2]>
func.func @main(%a: tensor<4xi32>) -> tensor<2xi32> {
  %r = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{}]>] manual_axes={"x"} (%x: tensor<2xi32>) {
    %y = stablehlo.abs %x : tensor<2xi32>
    sdy.return %y : tensor<2xi32>
  } : (tensor<4xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// but not their sum.
// input: dense<[1, 2, 3, 4]> : tensor<4xi32>
// observed: dense<[4, 6]> : tensor<2xi32>
// verdict: miscompile
sdy.mesh @mesh = <["x"=2]>
func.func @main(%a: tensor<4xi32>) -> tensor<2xi32> {
  %r = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{}]>] manual_axes={"x"} (%x: tensor<2xi32>) {
    %y = stablehlo.abs %x : tensor<2xi32>
    sdy.return %y : tensor<2xi32>
  } : (tensor<4xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// Device 0 alone takes the branch with the collective.
// input: dense<[1, 2, 3, 4]> : tensor<4xi32>
// error: is a deadlock: device 0 waits there for ever, since device 1 waits at 'sdy.manual_computation'
sdy.mesh @mesh = <["x"=2]>
func.func @main(%a: tensor<4xi32>) -> tensor<4xi32> {
  %r = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"} (%x: tensor<2xi32>) {
    %id = stablehlo.partition_id : tensor<ui32>
    %own = stablehlo.convert %id : (tensor<ui32>) -> tensor<i32>
    %y = "stablehlo.case"(%own) ({
      %all = "stablehlo.all_reduce"(%x) ({
      ^bb0(%p: tensor<i32>, %q: tensor<i32>):
        %s = stablehlo.add %p, %q : tensor<i32>
        stablehlo.return %s : tensor<i32>
      }) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, use_global_device_ids, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2xi32>) -> tensor<2xi32>
      stablehlo.return %all : tensor<2xi32>
    }, {
      stablehlo.return %x : tensor<2xi32>
    }) : (tensor<i32>) -> tensor<2xi32>
    sdy.return %y : tensor<2xi32>
  } : (tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// What misfold does not understand is open.
// input: dense<[1, 2, 3, 4]> : tensor<4xi32>
// observed: dense<[7, 8]> : tensor<2xi32>
// verdict: inconclusive
sdy.mesh @mesh = <["x"=2]>
func.func @main(%a: tensor<4xi32>) -> tensor<2xi32> {
  %r = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{}], unreduced={"x"}>] manual_axes={"x"} (%x: tensor<2xi32>) {
    %y = stablehlo.abs %x : tensor<2xi32>
    sdy.return %y : tensor<2xi32>
  } : (tensor<4xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// So is a part of an axis that is said to be manual.
// input: dense<[1, 2, 3, 4]> : tensor<4xi32>
// observed: dense<[5, 6, 7, 8]> : tensor<4xi32>
// verdict: inconclusive
sdy.mesh @mesh = <["x"=4]>
func.func @main(%a: tensor<4xi32>) -> tensor<4xi32> {
  %r = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x":(1)2} (%x: tensor<1xi32>) {
    sdy.return %x : tensor<1xi32>
  } : (tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// error: operand 0 is tensor<4xi32>, but the tiles that its body takes make up tensor<2xi32>
sdy.mesh @mesh = <["x"=2]>
func.func @main(%a: tensor<4xi32>) -> tensor<2xi32> {
  %r = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"} (%x: tensor<1xi32>) {
    %y = stablehlo.abs %x : tensor<1xi32>
    sdy.return %y : tensor<1xi32>
  } : (tensor<4xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// GSPMD's notation, with the devices in a transposed order and an annotation in the combiner.
// input: dense<[[1, 2], [30, 40]]> : tensor<2x2xi32>
// expect: dense<[[31, 42]]> : tensor<1x2xi32>
// observed: dense<[[31, 42]]> : tensor<1x2xi32>
// verdict: agree
func.func @main(%a: tensor<2x2xi32>) -> tensor<1x2xi32> {
  %0 = stablehlo.custom_call @Sharding(%a) {mhlo.sharding = "{devices=[2,2]<=[2,2]T(1,0)}"} : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %1 = stablehlo.custom_call @SPMDFullToShardShape(%0) {mhlo.sharding = "{manual}"} : (tensor<2x2xi32>) -> tensor<1x1xi32>
  %2 = "stablehlo.all_reduce"(%1) ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %s = stablehlo.add %p, %q : tensor<i32>
    %t = stablehlo.custom_call @Sharding(%s) {mhlo.sharding = "{manual}"} : (tensor<i32>) -> tensor<i32>
    stablehlo.return %t : tensor<i32>
  }) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, use_global_device_ids, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>} : (tensor<1x1xi32>) -> tensor<1x1xi32>
  %3 = stablehlo.custom_call @Sharding(%2) {mhlo.sharding = "{manual}"} : (tensor<1x1xi32>) -> tensor<1x1xi32>
  %4 = stablehlo.custom_call @SPMDShardToFullShape(%3) {mhlo.sharding = "{devices=[1,2,2]0,1,2,3 last_tile_dim_replicate}"} : (tensor<1x1xi32>) -> tensor<1x2xi32>
  return %4 : tensor<1x2xi32>
}
