// A remote run goes on while its caller does, so the two may talk back and forth.
// input: dense<3> : tensor<i32>
// expect: dense<36> : tensor<i32>
!t = tensor<i32>
func.func @main(%x: !t) -> !t {
  %r = tf_device.remote_run "/job:worker/task:1" @worker() : () -> !t
  tf_device.send %x "ping" "/job:worker/task:1" : !t
  %y = tf_device.receive "pong" "/job:worker/task:1" : !t
  tf_device.send %y "ping" "/job:worker/task:1" : !t
  return %r : !t
}
func.func @worker() -> !t {
  %a = tf_device.receive "ping" "/job:localhost" : !t
  %b = "tf.AddV2"(%a, %a) : (!t, !t) -> !t
  tf_device.send %b "pong" "/job:localhost" : !t
  %c = tf_device.receive "ping" "/job:localhost" : !t
  %d = "tf.Mul"(%b, %c) : (!t, !t) -> !t
  return %d : !t
}

// -----

// Two runs of one function pause at once, and messages under one key keep their order.
// expect: dense<-7> : tensor<i32>
!t = tensor<i32>
func.func @main() -> !t {
  %one = "tf.Const"() {value = dense<1> : !t} : () -> !t
  %two = "tf.Const"() {value = dense<2> : !t} : () -> !t
  %four = "tf.Const"() {value = dense<4> : !t} : () -> !t
  %a = tf_device.remote_run "/job:a" @scale(%one) : (!t) -> !t
  %b = tf_device.remote_run "/job:b" @scale(%two) : (!t) -> !t
  tf_device.send %one "k" "/job:a" : !t
  tf_device.send %four "k" "/job:b" : !t
  %r = "tf.Sub"(%a, %b) : (!t, !t) -> !t
  return %r : !t
}
func.func @scale(%x: !t) -> !t {
  %y = tf_device.receive "k" "" : !t
  %r = "tf.Mul"(%x, %y) : (!t, !t) -> !t
  return %r : !t
}

// -----

// Each waits for the other.
// error: waits for ever
!t = tensor<i32>
func.func @main() -> !t {
  tf_device.remote_run "/job:worker" @worker() : () -> ()
  %y = tf_device.receive "pong" "/job:worker" : !t
  tf_device.send %y "ping" "/job:worker" : !t
  return %y : !t
}
func.func @worker() {
  %a = tf_device.receive "ping" "/job:localhost" : !t
  tf_device.send %a "pong" "/job:localhost" : !t
  return
}

// -----

// A run that nothing uses must still end.
// error: waits for ever for 'lost'
func.func @main() {
  tf_device.remote_run "/job:worker" @worker() : () -> ()
  return
}
func.func @worker() {
  %a = tf_device.receive "lost" "/job:localhost" : tensor<i32>
  return
}

// -----

// input: dense<3> : tensor<i32>
// error: sends between other hosts
func.func @main(%x: tensor<i32>) -> tensor<i32> {
  tf_device.send %x "k" "/job:worker/task:1" : tensor<i32>
  %y = tf_device.receive "k" "/job:localhost" {device = "/job:worker/task:2/device:CPU:0"} : tensor<i32>
  return %y : tensor<i32>
}

// -----

// A loop's body lies on two workers, and a value goes straight from one to the other.
// input: dense<1> : tensor<i32>
// pipeline: cluster-tf-ops-by-host
// has: tf_device.remote_run "/job:worker/task:1" @body__job_worker_task_1() : () -> ()
// has: "/job:worker/task:2" {device = "/job:worker/task:1"}
// expect: dense<1024> : tensor<i32>
!t = tensor<i32>
func.func @main(%x: !t) -> !t {
  %r = "tf.While"(%x) {cond = @small, body = @body, is_stateless = true} : (!t) -> !t
  return %r : !t
}
func.func private @small(%x: !t) -> tensor<i1> {
  %limit = "tf.Const"() {value = dense<1000> : !t} : () -> !t
  %r = "tf.Less"(%x, %limit) : (!t, !t) -> tensor<i1>
  return %r : tensor<i1>
}
func.func private @body(%x: !t) -> !t {
  %a = "tf.AddV2"(%x, %x) {device = "/job:worker/task:1/device:CPU:0"} : (!t, !t) -> !t
  %b = "tf.AddV2"(%a, %a) {device = "/job:worker/task:2/device:CPU:0"} : (!t, !t) -> !t
  return %b : !t
}
