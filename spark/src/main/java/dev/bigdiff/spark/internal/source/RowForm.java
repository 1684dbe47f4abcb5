package dev.bigdiff.spark.internal.source;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.core.Column;
import dev.bigdiff.core.Schema;
import dev.bigdiff.core.spi.Fields;
import dev.bigdiff.core.spi.RowFeed;
import dev.bigdiff.core.spi.cluster.ClusterTable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.InterpretedUnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** How a side's rows are carried between tasks. */
public interface RowForm extends ClusterTable.Carrier {
  StructType schema();

  /** The columns as the source spells them, even where two are alike. */
  default List<String> names() {
    return List.of(schema().fieldNames());
  }

  /** A row that was carried, for Spark. It may keep the array. */
  InternalRow row(byte[] carried);

  /** As Spark packs rows itself, so that each value comes back as it was. One thread owns each copy. */
  @SuppressWarnings("serial")
  final class Packed implements RowForm {
    /** Compiling a packer costs as much as interpreting it for so many rows. */
    private static final int FEW_ROWS = 30_000;

    private final StructType schema;
    private final List<SparkType> types;
    private transient @Nullable UnsafeProjection packer;
    private transient @Nullable ByteBuilder text;
    private transient long packedRows;

    Packed(StructType schema) {
      this.schema = schema;
      types = SparkType.of(schema);
    }

    List<SparkType> types() {
      return types;
    }

    @Override
    public StructType schema() {
      return schema;
    }

    void pack(InternalRow row, ByteBuilder out) {
      UnsafeRow packed = row instanceof UnsafeRow ready ? ready : packer().apply(row);
      packed.writeToMemory(
          out.reserve(packed.getSizeInBytes()), (long) Platform.BYTE_ARRAY_OFFSET + out.length());
      out.setLength(out.length() + packed.getSizeInBytes());
    }

    private UnsafeProjection packer() {
      if (packer == null) {
        List<Expression> columns = new ArrayList<>();
        for (StructField field : schema.fields()) {
          columns.add(new BoundReference(columns.size(), field.dataType(), true));
        }
        packer = InterpretedUnsafeProjection.createProjection(
            CollectionConverters.asScala(columns).toSeq());
      } else if (++packedRows == FEW_ROWS) {
        packer = UnsafeProjection.create(schema);
      }
      return packer;
    }

    @Override
    public InternalRow row(byte[] carried) {
      return view(carried, 0, carried.length);
    }

    @Override
    public void unpack(byte[] bytes, int from, int to, RowFeed.Values values) {
      text = text == null ? new ByteBuilder() : text;
      UnsafeRow row = view(bytes, from, to);
      for (int column = 0; column < types.size(); column++) {
        if (row.isNullAt(column)) {
          values.addNull();
        } else {
          text.clear();
          types.get(column).write(row, column, text);
          values.add(text.array(), 0, text.length());
        }
      }
    }

    private UnsafeRow view(byte[] bytes, int from, int to) {
      UnsafeRow row = new UnsafeRow(types.size());
      row.pointTo(bytes, (long) Platform.BYTE_ARRAY_OFFSET + from, to - from);
      return row;
    }
  }

  /** As fields of text, each led by its length or by NULL's. */
  record Text(Schema columns) implements RowForm {
    @Override
    public List<String> names() {
      return columns.columns().stream().map(Column::name).toList();
    }

    static void pack(Fields row, int width, ByteBuilder out) {
      for (int column = 0; column < width; column++) {
        Bytes.putInt(out.reserve(Integer.BYTES), out.length(), row.length(column));
        out.setLength(out.length() + Integer.BYTES);
        out.write(row.data(), row.start(column), Math.max(0, row.length(column)));
      }
    }

    @Override
    public StructType schema() {
      return DataTypes.createStructType(columns.labels().stream()
          .map(name -> DataTypes.createStructField(name, DataTypes.StringType, true))
          .toList());
    }

    @Override
    public InternalRow row(byte[] carried) {
      List<@Nullable UTF8String> fields = new ArrayList<>();
      unpack(carried, 0, carried.length, new RowFeed.Values() {
        @Override
        public void add(byte[] bytes, int from, int length) {
          fields.add(UTF8String.fromBytes(bytes, from, length));
        }

        @Override
        public void addNull() {
          fields.add(null);
        }
      });
      return new GenericInternalRow(fields.toArray());
    }

    @Override
    public void unpack(byte[] bytes, int from, int to, RowFeed.Values values) {
      for (int at = from; at < to; ) {
        int length = Bytes.getInt(bytes, at);
        at += Integer.BYTES;
        if (length == Fields.NULL) {
          values.addNull();
        } else {
          values.add(bytes, at, length);
          at += length;
        }
      }
    }
  }
}
