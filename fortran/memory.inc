! The C functions for memory, which serve every type.
module clmm_memory
    use, intrinsic :: iso_c_binding
    implicit none

    interface
        integer(c_int) function c_allocate(handle, bytes, buffer) bind(c, name='clmm_allocate')
            import
            type(c_ptr), value :: handle
            integer(c_size_t), value :: bytes
            type(c_ptr), intent(out) :: buffer
        end function

        integer(c_int) function c_free(buffer) bind(c, name='clmm_free')
            import
            type(c_ptr), value :: buffer
        end function

        integer(c_int) function c_allocate_pinned(handle, bytes, host) &
            bind(c, name='clmm_allocate_pinned')
            import
            type(c_ptr), value :: handle
            integer(c_size_t), value :: bytes
            type(c_ptr), intent(out) :: host
        end function

        integer(c_int) function c_free_pinned(host) bind(c, name='clmm_free_pinned')
            import
            type(c_ptr), value :: host
        end function

        integer(c_int) function c_upload(handle, code, rows, cols, host, host_ld, buffer, offset, &
                                         ld) bind(c, name='clmm_upload')
            import
            type(c_ptr), value :: handle, host, buffer
            integer(c_int), value :: code
            integer(c_int64_t), value :: rows, cols, host_ld, offset, ld
        end function

        integer(c_int) function c_download(handle, code, rows, cols, buffer, offset, ld, host, &
                                           host_ld) bind(c, name='clmm_download')
            import
            type(c_ptr), value :: handle, host, buffer
            integer(c_int), value :: code
            integer(c_int64_t), value :: rows, cols, host_ld, offset, ld
        end function
    end interface
end module
