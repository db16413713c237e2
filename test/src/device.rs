//! Launches kernels on the first OpenCL device that reads SPIR-V.
#![allow(unsafe_code, reason = "OpenCL cannot check a kernel against its arguments")]

use std::ptr::null;

use opencl3::command_queue::*;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device, get_all_devices};
use opencl3::kernel::{Kernel, set_kernel_arg};
use opencl3::memory::{Buffer, CL_MEM_COPY_HOST_PTR, ClMem, Pipe};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;

use crate::Result;
use crate::case::{Arg, Launch};

fn find() -> Option<Device> {
    let mut devices = get_all_devices(CL_DEVICE_TYPE_ALL).ok()?.into_iter().map(Device::new);
    devices.find(|device| device.il_version().is_ok_and(|names| names.contains("SPIR-V")))
}

fn has_queues(device: Device) -> bool {
    device.max_on_device_queues().is_ok_and(|count| count > 0)
}

pub fn features() -> Vec<&'static str> {
    let Some(device) = find() else { return Vec::new() };
    let has_pipes = device.max_pipe_args().is_ok_and(|count| count > 0);
    let all = [("opencl", true), ("device-enqueue", has_queues(device)), ("pipes", has_pipes)];
    all.into_iter().filter_map(|(name, is_there)| is_there.then_some(name)).collect()
}

/// One context serves all of a case's modules, since PoCL loads its built-ins for each.
pub struct Runtime {
    device: Device,
    context: Context,
    queue: CommandQueue,
    device_queue: Option<CommandQueue>,
}

impl Runtime {
    pub fn open() -> Result<Self> {
        let device = find().ok_or("no OpenCL device reads SPIR-V")?;
        let context = Context::from_device(&device)?;
        let new_queue = |flags| CommandQueue::create_default_with_properties(&context, flags, 0);
        let on_device = CL_QUEUE_ON_DEVICE
            | CL_QUEUE_ON_DEVICE_DEFAULT
            | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
        let queue = new_queue(0)?;
        let device_queue = has_queues(device).then(|| new_queue(on_device)).transpose()?;
        Ok(Self { device, context, queue, device_queue })
    }

    /// Runs the launches in order, and checks each buffer that has values to expect.
    pub fn run(&self, module: &[u8], launches: &[Launch]) -> Result<()> {
        let Self { context, queue, .. } = self;
        let options = if self.device_queue.is_some() { "-cl-std=CL2.0" } else { "" };
        let mut program = Program::create_from_il(context, module)?;
        if let Err(error) = program.build(context.devices(), options) {
            return Err(format!("{error}: {}", program.get_build_log(self.device.id())?).into());
        }
        let mut session = Session { context, queue, program, pipe: None };
        launches.iter().try_for_each(|launch| {
            session.launch(launch).map_err(|problem| format!("{}: {problem}", launch.kernel).into())
        })
    }
}

struct Session<'a> {
    context: &'a Context,
    queue: &'a CommandQueue,
    program: Program,
    pipe: Option<Pipe>,
}

impl Session<'_> {
    fn launch(&mut self, launch: &Launch) -> Result<()> {
        let kernel = Kernel::create(&self.program, &launch.kernel)?;
        let bind = |(index, arg)| self.bind(&kernel, index, arg);
        let buffers = (0..).zip(&launch.args).map(bind).collect::<Result<Vec<_>>>()?;
        let local = launch.local.as_ref().map_or(null(), std::ptr::from_ref);
        let (offset, global) = (&launch.offset, &launch.global);
        // SAFETY: each size points to one number, or is null. The test vouches for the kernel.
        unsafe { self.queue.enqueue_nd_range_kernel(kernel.get(), 1, offset, global, local, &[]) }?
            .wait()?;
        for (index, pair) in launch.args.iter().zip(&buffers).enumerate() {
            if let (Arg::Buffer { element, after: Some(after), .. }, Some(buffer)) = pair {
                let mut found = vec![0; after.len()];
                // SAFETY: the read blocks, so `found` outlives it.
                unsafe { self.queue.enqueue_read_buffer(buffer, CL_BLOCKING, 0, &mut found, &[]) }?;
                element.compare(&found, after).map_err(|why| format!("argument {index}: {why}"))?;
            }
        }
        Ok(())
    }

    fn bind(&mut self, kernel: &Kernel, index: u32, arg: &Arg) -> Result<Option<Buffer<u8>>> {
        match arg {
            Arg::Buffer { before, .. } => {
                let (flags, start) = (CL_MEM_COPY_HOST_PTR, before.as_ptr().cast_mut().cast());
                // SAFETY: `start` points to that many bytes, which OpenCL only copies.
                let buffer = unsafe { Buffer::create(self.context, flags, before.len(), start) }?;
                // SAFETY: the argument is a live buffer, and the caller keeps it for the launch.
                unsafe { kernel.set_arg(index, &buffer.get()) }?;
                return Ok(Some(buffer));
            }
            Arg::Value(bytes) => {
                // SAFETY: the bytes come with their length, and OpenCL copies them.
                unsafe { set_kernel_arg(kernel.get(), index, bytes.len(), bytes.as_ptr().cast()) }
                    .map_err(opencl3::error_codes::ClError)?
            }
            &Arg::Pipe { packets } => {
                // SAFETY: the context is live, and no host memory is passed.
                let create = || unsafe { Pipe::create(self.context, 0, 4, packets) };
                let pipe = self.pipe.take().map_or_else(create, Ok)?;
                // SAFETY: the argument is a live pipe, which the session keeps.
                unsafe { kernel.set_arg(index, &self.pipe.insert(pipe).get()) }?
            }
        }
        Ok(None)
    }
}
