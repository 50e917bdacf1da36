title: A virtual machine is described by its type, memory, disks and network
scheduler: htcondor
covers: [request_memory, vm_checkpoint, vm_disk, vm_macaddr, vm_memory, vm_networking, vm_networking_type, vm_no_output_vm,
  vm_type, xen_initrd, xen_kernel, xen_kernel_params, xen_root]
steps:
  - run: |
      touch disk.img kernel initrd
      cat > base.sub <<'EOF'
      universe = vm
      executable = guest
      vm_type = kvm
      vm_memory = 512
      vm_disk = disk.img:vda:w
      EOF
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the command
    each:
      - vm_type = vmware
      - vm_type =
      - vm_memory = 2G
      - vm_memory = 0
      - vm_memory =\nrequest_memory = 256
      - vm_disk = disk.img:vda:w:qcow2, /images/swap.img:vdb:r
      - vm_disk = disk.img
      - vm_networking = true
      - vm_networking = true\nvm_networking_type = nat\nvm_macaddr = 02:00:00:00:00:01
      - vm_checkpoint = true
      - vm_checkpoint = true\nvm_networking = true
      - vm_no_output_vm = true
      - vm_type = xen
      - vm_type = xen\nxen_kernel = included
      - vm_type = xen\nxen_kernel = kernel
      - vm_type = xen\nxen_kernel = kernel\nxen_root = /dev/vda\nxen_initrd = initrd\nxen_kernel_params = "quiet ro"
      - vm_type = xen\nxen_kernel = included\nxen_initrd = initrd
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)
