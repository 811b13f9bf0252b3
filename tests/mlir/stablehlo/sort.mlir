// input: dense<[[3, 1, 2], [0, 5, -4]]> : tensor<2x3xi32>
// expect: dense<[[3, 5, 2], [0, 1, -4]]> : tensor<2x3xi32>
// sharpness: 1
func.func @main(%a: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = "stablehlo.sort"(%a) <{dimension = -2 : i64, is_stable = true}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %p = stablehlo.compare GT, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// A stable sort keeps ties in order.
// input: dense<[2, 1, 2, 0]> : tensor<4xi32>
// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// expect: dense<[0, 1, 2, 2]> : tensor<4xi32>
// expect: dense<[40, 20, 10, 30]> : tensor<4xi32>
// observed: dense<[0, 1, 2, 2]> : tensor<4xi32>
// observed: dense<[40, 20, 30, 10]> : tensor<4xi32>
// verdict: miscompile
// sharpness: 1
func.func @main(%a: tensor<4xi32>, %b: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %r:2 = "stablehlo.sort"(%a, %b) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>, %u: tensor<i32>, %v: tensor<i32>):
    %p = stablehlo.compare LT, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>)
  return %r#0, %r#1 : tensor<4xi32>, tensor<4xi32>
}
// -----
// An unstable one need not. Its keys stay exact, and so does all that is not tied.
// input: dense<[2, 1, 2, 0]> : tensor<4xi32>
// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// observed: dense<[0, 1, 2, 2]> : tensor<4xi32>
// observed: dense<[40, 20, 30, 10]> : tensor<4xi32>
// verdict: agree
// sharpness: 0.75
func.func @main(%a: tensor<4xi32>, %b: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %r:2 = "stablehlo.sort"(%a, %b) <{dimension = 0 : i64, is_stable = false}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>, %u: tensor<i32>, %v: tensor<i32>):
    %p = stablehlo.compare LT, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>)
  return %r#0, %r#1 : tensor<4xi32>, tensor<4xi32>
}
// -----
// Nor need one whose comparator is not strict.
// input: dense<[2, 1, 2, 0]> : tensor<4xi32>
// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// observed: dense<[0, 1, 2, 2]> : tensor<4xi32>
// observed: dense<[40, 20, 10, 30]> : tensor<4xi32>
// verdict: agree
// sharpness: 0.75
func.func @main(%a: tensor<4xi32>, %b: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %r:2 = "stablehlo.sort"(%a, %b) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>, %u: tensor<i32>, %v: tensor<i32>):
    %p = stablehlo.compare LE, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>)
  return %r#0, %r#1 : tensor<4xi32>, tensor<4xi32>
}
// -----
// JAX's comparator ties the zeros, and puts NaN last.
// input: dense<[0xFFC00000, 0.0, -0.0, -1.0, 0x7F800000]> : tensor<5xf32>
// input: dense<[0, 1, 2, 3, 4]> : tensor<5xi32>
// expect: dense<[-1.0, 0.0, -0.0, 0x7F800000, 0xFFC00000]> : tensor<5xf32>
// expect: dense<[3, 1, 2, 4, 0]> : tensor<5xi32>
// sharpness: 1
func.func @main(%a: tensor<5xf32>, %b: tensor<5xi32>) -> (tensor<5xf32>, tensor<5xi32>) {
  %r:2 = "stablehlo.sort"(%a, %b) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>, %u: tensor<i32>, %v: tensor<i32>):
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %nan = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %x0 = stablehlo.compare EQ, %x, %zero : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %x1 = stablehlo.select %x0, %zero, %x : tensor<i1>, tensor<f32>
    %x2 = stablehlo.compare NE, %x, %x : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %x3 = stablehlo.select %x2, %nan, %x1 : tensor<i1>, tensor<f32>
    %y0 = stablehlo.compare EQ, %y, %zero : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %y1 = stablehlo.select %y0, %zero, %y : tensor<i1>, tensor<f32>
    %y2 = stablehlo.compare NE, %y, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %y3 = stablehlo.select %y2, %nan, %y1 : tensor<i1>, tensor<f32>
    %p = stablehlo.compare LT, %x3, %y3, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<5xf32>, tensor<5xi32>) -> (tensor<5xf32>, tensor<5xi32>)
  return %r#0, %r#1 : tensor<5xf32>, tensor<5xi32>
}
// -----
// Keys within rounding of each other may go either way.
// input: dense<[1.0, 0.0, 1.0000001, 2.0]> : tensor<4xf32>
// input: dense<[0, 1, 2, 3]> : tensor<4xi32>
// observed: dense<[1.0, 2.718282, 2.718282, 7.389056]> : tensor<4xf32>
// observed: dense<[1, 2, 0, 3]> : tensor<4xi32>
// verdict: agree
// sharpness: 0.75
func.func @main(%a: tensor<4xf32>, %b: tensor<4xi32>) -> (tensor<4xf32>, tensor<4xi32>) {
  %s = stablehlo.exponential %a : tensor<4xf32>
  %r:2 = "stablehlo.sort"(%s, %b) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>, %u: tensor<i32>, %v: tensor<i32>):
    %p = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<4xf32>, tensor<4xi32>) -> (tensor<4xf32>, tensor<4xi32>)
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xi32>
}
// -----
// But only those.
// input: dense<[1.0, 0.0, 1.0000001, 2.0]> : tensor<4xf32>
// input: dense<[0, 1, 2, 3]> : tensor<4xi32>
// observed: dense<[1.0, 2.718282, 2.718282, 7.389056]> : tensor<4xf32>
// observed: dense<[1, 0, 3, 2]> : tensor<4xi32>
// verdict: miscompile
func.func @main(%a: tensor<4xf32>, %b: tensor<4xi32>) -> (tensor<4xf32>, tensor<4xi32>) {
  %s = stablehlo.exponential %a : tensor<4xf32>
  %r:2 = "stablehlo.sort"(%s, %b) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>, %u: tensor<i32>, %v: tensor<i32>):
    %p = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<4xf32>, tensor<4xi32>) -> (tensor<4xf32>, tensor<4xi32>)
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xi32>
}
// -----
// With a NaN, "<" is no order.
// input: dense<[3.0, 0x7FC00000, 1.0]> : tensor<3xf32>
// sharpness: 0
func.func @main(%a: tensor<3xf32>) -> tensor<3xf32> {
  %r = "stablehlo.sort"(%a) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %p = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// -----
// Nor is "!=".
// input: dense<[3, 1, 2]> : tensor<3xi32>
// observed: dense<[2, 3, 1]> : tensor<3xi32>
// verdict: inconclusive
// sharpness: 0
func.func @main(%a: tensor<3xi32>) -> tensor<3xi32> {
  %r = "stablehlo.sort"(%a) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %p = stablehlo.compare NE, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// -----
// error: dimension must be in [-1, 1)
func.func @main(%a: tensor<3xi32>) -> tensor<3xi32> {
  %r = "stablehlo.sort"(%a) <{dimension = 1 : i64, is_stable = true}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %p = stablehlo.compare LT, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// -----
// error: the comparator must take tensor<i32>
func.func @main(%a: tensor<3xi32>) -> tensor<3xi32> {
  %r = "stablehlo.sort"(%a) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %p = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// This comparator puts true before itself, so it is no order.
// input: dense<[true, false]> : tensor<2xi1>
// observed: dense<[true, false]> : tensor<2xi1>
// verdict: inconclusive
func.func @main(%x: tensor<2xi1>) -> tensor<2xi1> {
  %0 = "stablehlo.sort"(%x) <{dimension = 0 : i64}> ({
  ^bb0(%a: tensor<i1>, %b: tensor<i1>):
    stablehlo.return %b : tensor<i1>
  }) : (tensor<2xi1>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}
