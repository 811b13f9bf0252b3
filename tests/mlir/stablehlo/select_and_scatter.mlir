// Two windows pick the 5, and the last picks the first of its tie.
// input: dense<[1, 5, 2, 2]> : tensor<4xi32>
// input: dense<[10, 20, 40]> : tensor<3xi32>
// input: dense<0> : tensor<i32>
// expect: dense<[0, 30, 40, 0]> : tensor<4xi32>
// sharpness: 1
func.func @main(%a: tensor<4xi32>, %b: tensor<3xi32>, %c: tensor<i32>) -> tensor<4xi32> {
  %r = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %p = stablehlo.compare GE, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }, {
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %s = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<4xi32>, tensor<3xi32>, tensor<i32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
// With a strict select, the last of a tie wins.
// input: dense<[1, 5, 2, 2]> : tensor<4xi32>
// input: dense<[10, 20, 40]> : tensor<3xi32>
// input: dense<0> : tensor<i32>
// expect: dense<[0, 30, 0, 40]> : tensor<4xi32>
// sharpness: 1
func.func @main(%a: tensor<4xi32>, %b: tensor<3xi32>, %c: tensor<i32>) -> tensor<4xi32> {
  %r = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %p = stablehlo.compare GT, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }, {
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %s = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<4xi32>, tensor<3xi32>, tensor<i32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
// Padding is never picked.
// input: dense<[-1, -5, -2]> : tensor<3xi32>
// input: dense<[10, 20]> : tensor<2xi32>
// input: dense<0> : tensor<i32>
// expect: dense<[10, 0, 20]> : tensor<3xi32>
// sharpness: 1
func.func @main(%a: tensor<3xi32>, %b: tensor<2xi32>, %c: tensor<i32>) -> tensor<3xi32> {
  %r = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>,
      padding = dense<[[1, 0]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %p = stablehlo.compare GE, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }, {
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %s = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<3xi32>, tensor<2xi32>, tensor<i32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// -----
// What a window of padding alone does is not specified.
// input: dense<[7]> : tensor<1xi32>
// input: dense<[10, 20]> : tensor<2xi32>
// input: dense<0> : tensor<i32>
// expect: dense<[20]> : tensor<1xi32>
// sharpness: 0
func.func @main(%a: tensor<1xi32>, %b: tensor<2xi32>, %c: tensor<i32>) -> tensor<1xi32> {
  %r = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>, padding = dense<[[2, 0]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %p = stablehlo.compare GE, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }, {
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %s = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<1xi32>, tensor<2xi32>, tensor<i32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
// -----
// With a NaN the pick depends on the schedule, but only in that window.
// input: dense<[2.0, 0x7FC00000, 1.0, 4.0, 5.0, 6.0]> : tensor<6xf32>
// input: dense<[10.0, 20.0]> : tensor<2xf32>
// input: dense<0.0> : tensor<f32>
// expect: dense<[0.0, 0.0, 10.0, 0.0, 0.0, 20.0]> : tensor<6xf32>
// sharpness: 0.5
func.func @main(%a: tensor<6xf32>, %b: tensor<2xf32>, %c: tensor<f32>) -> tensor<6xf32> {
  %r = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 3>, window_strides = array<i64: 3>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %p = stablehlo.compare GE, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }, {
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %s = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<6xf32>, tensor<2xf32>, tensor<f32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}
// -----
// error: the source must have the shape [3]
func.func @main(%a: tensor<4xi32>, %b: tensor<2xi32>, %c: tensor<i32>) -> tensor<4xi32> {
  %r = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %p = stablehlo.compare GE, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }, {
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %s = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<4xi32>, tensor<2xi32>, tensor<i32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
