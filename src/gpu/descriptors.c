// Descriptor set layouts, which are shared, and descriptor sets, which last for one recording.
#include <stdlib.h>

#include "gpu/internal.h"

static const VkDescriptorType TYPES[] = {
    [GPU_BINDING_UNIFORM_BUFFER] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
    [GPU_BINDING_STORAGE_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    [GPU_BINDING_TEXTURE] = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
    [GPU_BINDING_STORAGE_TEXTURE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
    [GPU_BINDING_SAMPLER] = VK_DESCRIPTOR_TYPE_SAMPLER,
    [GPU_BINDING_TEXTURE_AND_SAMPLER] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [GPU_BINDING_TEXEL_BUFFER] = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
    [GPU_BINDING_STORAGE_TEXEL_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
};

static bool check_limits(const GpuDevice *device, const GpuProgram *program, const char *label,
                         Diagnostics *diagnostics) {
    size_t counts[COUNT_OF(TYPES)] = {0}, total = 0;
    for (const GpuSlot *slot = program->slots; slot && slot < program->slots + program->slot_count; slot++) {
        counts[slot->kind] += MAXIMUM(slot->count, 1);
        total += MAXIMUM(slot->count, 1);
    }
    const VkPhysicalDeviceLimits *limits = &device->adapter.properties.limits;
    size_t combined = counts[GPU_BINDING_TEXTURE_AND_SAMPLER];
    const struct {
        const char *what;
        size_t count, limit;
    } rows[] = {
        {"resources", total, GPU_MOST_BINDINGS},
        {"constant buffers", counts[GPU_BINDING_UNIFORM_BUFFER], limits->maxPerStageDescriptorUniformBuffers},
        {"structured buffers", counts[GPU_BINDING_STORAGE_BUFFER], limits->maxPerStageDescriptorStorageBuffers},
        {"samplers", counts[GPU_BINDING_SAMPLER] + combined, limits->maxPerStageDescriptorSamplers},
        {"textures", counts[GPU_BINDING_TEXTURE] + combined + counts[GPU_BINDING_TEXEL_BUFFER],
         limits->maxPerStageDescriptorSampledImages},
        {"writable textures", counts[GPU_BINDING_STORAGE_TEXTURE] + counts[GPU_BINDING_STORAGE_TEXEL_BUFFER],
         limits->maxPerStageDescriptorStorageImages},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].count > rows[i].limit)
            return refuse(diagnostics, "device_limit", (Place){0},
                          "a stage of %s uses %zu %s, and the limit on %s is %zu", label, rows[i].count, rows[i].what,
                          device->adapter.info.name, rows[i].limit);
    return true;
}

static SetLayout *create_layout(GpuDevice *device, const VkDescriptorSetLayoutBinding *bindings,
                                const GpuProgram *program, Diagnostics *diagnostics) {
    SetLayout *layout = ARENA_NEW(&device->arena, SetLayout);
    GpuSlot *slots = ARENA_ARRAY(&device->arena, GpuSlot, program->slot_count);
    *layout = (SetLayout){.slots = slots, .slot_count = program->slot_count};
    for (size_t i = 0; i < program->slot_count; i++) {
        slots[i] = (GpuSlot){program->slots[i].kind, bindings[i].descriptorCount};
        if (bindings[i].descriptorType == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC)
            layout->moving[layout->moving_count++] = (uint8_t)layout->binding_count;
        layout->binding_count += slots[i].count;
    }
    VkDescriptorSetLayoutCreateInfo create = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                              .bindingCount = (uint32_t)program->slot_count, .pBindings = bindings};
    VkResult result = device->vk->CreateDescriptorSetLayout(device->handle, &create, NULL, &layout->handle);
    return vulkan_succeeded(result, "lay out a program's resources", diagnostics) ? layout : NULL;
}

const SetLayout *set_layout_get(GpuDevice *device, VkShaderStageFlagBits stage, const GpuProgram *program,
                                const char *label, Diagnostics *diagnostics) {
    if (!check_limits(device, program, label, diagnostics)) return NULL;
    VkDescriptorSetLayoutBinding bindings[GPU_MOST_BINDINGS] = {0};
    int may_move = stage & (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT) ? MOVING_BUFFERS : 0;
    for (uint32_t i = 0; i < program->slot_count; i++) {
        GpuSlot slot = program->slots[i];
        bindings[i] = (VkDescriptorSetLayoutBinding){i, TYPES[slot.kind], MAXIMUM(slot.count, 1), stage};
        if (slot.kind == GPU_BINDING_UNIFORM_BUFFER && slot.count <= 1 && may_move-- > 0)
            bindings[i].descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    }
    mutex_lock(&device->mutex);
    MapEntry *entry = map_entry(&device->arena, &device->set_layouts, bindings, program->slot_count * sizeof *bindings);
    if (!entry->value) entry->value = create_layout(device, bindings, program, diagnostics);
    const SetLayout *layout = entry->value;
    mutex_unlock(&device->mutex);
    return layout;
}

struct DescriptorPool {
    DescriptorPool *next;
    VkDescriptorPool handle;
    size_t sets, descriptors; // Counted here, because some drivers never say that a pool is full.
};

enum { POOL_SETS = 512, POOL_DESCRIPTORS = 4096 };

static DescriptorPool *create_pool(GpuDevice *device) {
    VkDescriptorPoolSize sizes[COUNT_OF(TYPES) + 1] = {
        [COUNT_OF(TYPES)] = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, POOL_DESCRIPTORS}};
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) sizes[i] = (VkDescriptorPoolSize){TYPES[i], POOL_DESCRIPTORS};
    VkDescriptorPoolCreateInfo create = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = POOL_SETS,
                                         .poolSizeCount = COUNT_OF(sizes), .pPoolSizes = sizes};
    VkDescriptorPool handle;
    if (!device_check(device, device->vk->CreateDescriptorPool(device->handle, &create, NULL, &handle),
                      "bind resources"))
        return NULL;
    DescriptorPool *pool = memory_allocate(1, sizeof(DescriptorPool));
    pool->handle = handle;
    return pool;
}

static VkDescriptorSet allocate_set(GpuDevice *device, const SetLayout *layout) {
    Recording *recording = recording_current(device);
    DescriptorPool *pool = recording->current_pool;
    if (!pool || pool->sets == POOL_SETS || pool->descriptors + layout->binding_count > POOL_DESCRIPTORS) {
        DescriptorPool **link = pool ? &pool->next : &recording->descriptor_pools;
        if (!*link) *link = create_pool(device);
        if (!*link) return VK_NULL_HANDLE;
        pool = recording->current_pool = *link;
    }
    pool->sets++;
    pool->descriptors += layout->binding_count;
    VkDescriptorSetAllocateInfo allocate = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, pool->handle, 1,
                                            &layout->handle};
    VkDescriptorSet set = VK_NULL_HANDLE;
    device_check(device, device->vk->AllocateDescriptorSets(device->handle, &allocate, &set), "bind resources");
    return set;
}

void descriptor_pools_recycle(GpuDevice *device, Recording *recording, bool destroy) {
    recording->current_pool = NULL;
    for (DescriptorPool *pool = recording->descriptor_pools, *next; pool; pool = next) {
        next = pool->next;
        if (destroy) {
            device->vk->DestroyDescriptorPool(device->handle, pool->handle, NULL);
            free(pool);
        } else if (pool->sets) {
            device->vk->ResetDescriptorPool(device->handle, pool->handle, 0);
            pool->sets = pool->descriptors = 0;
        }
    }
}

typedef struct TexelView {
    Garbage garbage;
    VkBufferView handle;
} TexelView;

static void release_texel_view(GpuDevice *device, Garbage *object) {
    device->vk->DestroyBufferView(device->handle, ((TexelView *)object)->handle, NULL);
    free(object);
}

static VkBufferView make_texel_view(GpuDevice *device, const GpuBinding *binding) {
    size_t texel_size = gpu_format_size(binding->texel_format);
    VkBufferViewCreateInfo create = {VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO, .buffer = binding->range.buffer->handle,
                                     .format = format_vulkan(binding->texel_format), .offset = binding->range.offset,
                                     .range = range_size(binding->range) / texel_size * texel_size};
    TexelView *view = memory_allocate(1, sizeof(TexelView));
    device_check(device, device->vk->CreateBufferView(device->handle, &create, NULL, &view->handle),
                 "bind a typed buffer");
    recording_discard(device, &view->garbage, release_texel_view);
    return view->handle;
}

// The contents of one set, in the three forms that Vulkan takes.
typedef struct Descriptors {
    VkDescriptorBufferInfo buffers[GPU_MOST_BINDINGS];
    VkDescriptorImageInfo images[GPU_MOST_BINDINGS];
    VkBufferView texels[GPU_MOST_BINDINGS];
} Descriptors;

static bool describe_image(GpuDevice *device, GpuBindingKind kind, const GpuBinding *binding,
                           VkDescriptorImageInfo *image) {
    bool has_sampler = kind == GPU_BINDING_SAMPLER || kind == GPU_BINDING_TEXTURE_AND_SAMPLER;
    if (has_sampler && !binding->sampler) return false;
    *image = (VkDescriptorImageInfo){has_sampler ? binding->sampler->handle : VK_NULL_HANDLE};
    if (kind == GPU_BINDING_SAMPLER) return true;
    GpuTexture *texture = binding->texture;
    GpuUse use = kind == GPU_BINDING_STORAGE_TEXTURE ? GPU_USE_STORAGE : GPU_USE_SAMPLED;
    if (!texture || texture->use != use) return false;
    image->imageView =
        use == GPU_USE_STORAGE ? texture_view(device, texture, use, binding->level, 0) : texture->sampled_view;
    image->imageLayout = texture_layout(use);
    return true;
}

// Notes a failure unless the device can bind the range in this way.
static bool check_range(GpuDevice *device, GpuBindingKind kind, const GpuBinding *binding) {
    const VkPhysicalDeviceLimits *limits = &device->adapter.properties.limits;
    size_t size = range_size(binding->range), least = 1;
    size_t most = kind == GPU_BINDING_UNIFORM_BUFFER ? limits->maxUniformBufferRange : limits->maxStorageBufferRange;
    if (kind == GPU_BINDING_TEXEL_BUFFER || kind == GPU_BINDING_STORAGE_TEXEL_BUFFER) {
        VkFormatFeatureFlags use = kind == GPU_BINDING_TEXEL_BUFFER ? VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT
                                                                    : VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT;
        if (!(format_support(device, binding->texel_format).bufferFeatures & use))
            return refuse(&device->failures, "unsupported_format", (Place){0},
                          "%s cannot use a typed buffer of %s in this way", device->adapter.info.name,
                          gpu_format_name(binding->texel_format));
        least = gpu_format_size(binding->texel_format);
        most = least * limits->maxTexelBufferElements;
    }
    return (size >= least && size <= most) ||
           refuse(&device->failures, "limit", (Place){0},
                  "a buffer has %zu bytes, and one of its kind on %s must have from %zu to %zu", size,
                  device->adapter.info.name, least, most);
}

static bool describe(GpuDevice *device, GpuBindingKind kind, const GpuBinding *binding, Descriptors *out,
                     size_t index) {
    GpuRange range = binding->range;
    switch (kind) {
    case GPU_BINDING_UNIFORM_BUFFER:
    case GPU_BINDING_STORAGE_BUFFER:
        if (!range.buffer || !check_range(device, kind, binding)) return false;
        out->buffers[index] = (VkDescriptorBufferInfo){range.buffer->handle, range.offset, range_size(range)};
        return true;
    case GPU_BINDING_TEXEL_BUFFER:
    case GPU_BINDING_STORAGE_TEXEL_BUFFER:
        if (!range.buffer || !binding->texel_format || !check_range(device, kind, binding)) return false;
        out->texels[index] = make_texel_view(device, binding);
        return true;
    default: return describe_image(device, kind, binding, &out->images[index]);
    }
}

VkDescriptorSet descriptor_set_make(GpuDevice *device, const SetLayout *layout, const GpuBinding *bindings) {
    VkDescriptorSet set = allocate_set(device, layout);
    Descriptors descriptors;
    VkWriteDescriptorSet writes[GPU_MOST_BINDINGS];
    size_t index = 0, moved = 0;
    for (uint32_t i = 0; i < layout->slot_count; i++) {
        GpuSlot slot = layout->slots[i];
        writes[i] = (VkWriteDescriptorSet){VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = set,
                                           .dstBinding = i,
                                           .descriptorCount = slot.count,
                                           .descriptorType = TYPES[slot.kind],
                                           .pImageInfo = &descriptors.images[index],
                                           .pBufferInfo = &descriptors.buffers[index],
                                           .pTexelBufferView = &descriptors.texels[index]};
        for (size_t end = index + slot.count; index < end; index++) {
            if (describe(device, slot.kind, &bindings[index], &descriptors, index)) continue;
            if (!device->failures.list.count)
                refuse(&device->failures, "binding_not_ready", (Place){0},
                       "binding %u (%s) is missing, or not ready for its use", i,
                       bindings[index].texture ? bindings[index].texture->label : "no texture");
            return VK_NULL_HANDLE;
        }
        if (moved < layout->moving_count && layout->moving[moved] == index - 1) {
            writes[i].descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
            descriptors.buffers[layout->moving[moved++]].offset = 0;
        }
    }
    if (device->broken) return VK_NULL_HANDLE;
    device->vk->UpdateDescriptorSets(device->handle, (uint32_t)layout->slot_count, writes, 0, NULL);
    return set;
}
